// Pad and CenterCropPad.
#include <algorithm>

#include "core/unreachable.h"
#include "kernels/convert.h"
#include "ops/families.h"
#include "pad/plan.h"

namespace scanpad {
namespace {

enum Inputs : uint8_t { kData, kPads, kValue, kAxes };
enum Attributes : uint8_t { kMode, kPadsAttribute, kPaddings, kValueAttribute };

// The parsed operands of one call. `plan` is valid only if `planned`, which needs the rank and the axes to be
// known.
struct PadSettings {
  PadMode mode = PadMode::kConstant;
  IntList pads;
  IntList axes;
  PadPlan plan;
  bool planned = false;

  Status Plan(const Tensor& data) {
    planned = true;
    return plan.Make(mode, data.dims, pads, axes);
  }
};

Status ReadMode(const Call& call, PadMode& mode) {
  if (call.attributes[kMode] == nullptr) return {};
  const std::string& name = call.strings[*call.attributes[kMode]->elements<uint32_t>()];
  for (const PadMode known : {PadMode::kConstant, PadMode::kReflect, PadMode::kEdge, PadMode::kWrap}) {
    mode = known;
    if (name == NameOf(known)) return {};
  }
  return InvalidArgument(R"(mode is {}, and must be "constant", "reflect", "edge" or "wrap")", Quoted{name});
}

Status CheckValue(const Call& call) {
  SCANPAD_TRY(CheckOneElement("constant_value", call.Find(kValue)));
  if (call.attributes[kValueAttribute] == nullptr) return {};
  if (call.inputs.size() > kPads && call.inputs[kPads] != nullptr) {
    return InvalidArgument(
        "value cannot be an attribute when pads is an input; pass it as the input constant_value");
  }
  const DType type = call[kData].type;
  if (type == DType::kUnknown || Has(types::kComputable, type)) return {};
  return InvalidArgument("the attribute value is a float, and cannot fill {}; use the input constant_value",
                         type);
}

// Reads `given`, or takes every axis if it is null. The axes are left unknown while the rank is.
Status ReadAxes(const Tensor* given, const Tensor& data, IntList& axes) {
  SCANPAD_TRY(axes.Read("axes", given));
  if (given == nullptr) axes.SetToFirst(data.rank());
  return data.ranked && axes.all_known() ? axes.NormaliseAxes(data.rank()) : Status();
}

Status ReadPad(const Call& call, PadSettings& settings) {
  const Tensor& data = call[kData];
  const Tensor& pads = call[kPads];
  const bool has_axes = call.Find(kAxes) != nullptr;
  SCANPAD_TRY(ReadMode(call, settings.mode));
  SCANPAD_TRY(CheckValue(call));
  const bool one_row = pads.rank() == 2 && (pads.dims[0] == 1 || !IsKnown(pads.dims[0]));
  if (pads.ranked && pads.rank() != 1 && !one_row)
    return InvalidArgument("pads has dims {}, and must be 1-D", pads.dims);
  SCANPAD_TRY(settings.pads.ReadFlat("pads", &pads));
  SCANPAD_TRY(ReadAxes(call.Find(kAxes), data, settings.axes));

  const size_t given = settings.pads.size();
  const size_t needed = 2 * settings.axes.size();
  const bool axes_counted = has_axes ? settings.axes.sized() : data.ranked;
  if (settings.pads.sized() && axes_counted && given != needed) {
    return InvalidArgument("pads has {} values, but {} {} needs {} (a begin and an end per axis)", given,
                           has_axes ? "the axes list" : "an input of shape",
                           has_axes ? settings.axes.values() : DimsView(data.dims), needed);
  }
  if (given % 2 != 0)
    return InvalidArgument("pads has {} values, and needs a begin and an end per axis", given);
  return data.ranked && settings.axes.all_known() ? settings.Plan(data) : Status();
}

Status ReadCenterCropPad(const Call& call, PadSettings& settings) {
  const Tensor& data = call[kData];
  IntList target;
  SCANPAD_TRY(target.Read("shape", &call[1]));
  SCANPAD_TRY(ReadAxes(call.attributes[0], data, settings.axes));
  if (!data.ranked || !target.sized()) return {};
  const size_t count = settings.axes.size();
  if (target.size() != count)
    return InvalidArgument("shape has {} values, but there are {} axes to fit", target.size(), count);

  std::array<int64_t, IntList::kCapacity> pads{};
  for (size_t i = 0; i < count; ++i) {
    if (target.known(i) && target[i] < 0)
      return InvalidArgument("shape is {}, and cannot be negative", target.values());
    const int64_t length = data.dims[static_cast<size_t>(settings.axes[i])];
    if (!target.known(i) || !IsKnown(length)) continue;
    // If the difference is odd, the end gets the extra element of padding or cropping.
    pads[i] = (target[i] - length) / 2;
    pads[count + i] = target[i] - length - pads[i];
  }
  settings.pads = IntList(DimsView(pads.data(), 2 * count));
  return settings.Plan(data);
}

enum Variants : uint8_t { kPad, kCenterCropPad };

Status ReadSettings(const Call& call, PadSettings& settings) {
  switch (static_cast<Variants>(call.op.variant)) {
    case kPad: return ReadPad(call, settings);
    case kCenterCropPad: return ReadCenterCropPad(call, settings);
  }
  Unreachable();
}

Status InferPad(const Call& call, Tensor& result) {
  PadSettings settings;
  SCANPAD_TRY(ReadSettings(call, settings));
  if (settings.planned) {
    result.SetDims(settings.plan.dims());
  } else if (call[kData].ranked) {
    result.SetRank(call[kData].rank());
  }
  if (settings.planned && call.op.variant == kCenterCropPad) {
    IntList target;
    SCANPAD_TRY(target.Read("shape", &call[1]));
    for (size_t i = 0; i < target.size(); ++i) result.dims[static_cast<size_t>(settings.axes[i])] = target[i];
  }
  return {};
}

void RunPad(const Call& call, Host& host, ByteRef from, DimsView dims, const Destination& to) {
  const Tensor& data = call[kData];
  PadSettings settings;
  static_cast<void>(ReadSettings(call, settings));  // InferPad has accepted them
  PadConfig config{.mode = settings.mode, .amounts = settings.plan.amounts(), .fill = {}};
  uint64_t converted = 0;
  if (const Tensor* const value = call.Find(kValue); value != nullptr && value->type == data.type) {
    config.fill = {value->data(), SizeOf(data.type)};
  } else if (value != nullptr) {
    Convert(value->type, data.type, value->data(), &converted, 1);
    config.fill = {reinterpret_cast<const uint8_t*>(&converted), SizeOf(data.type)};
  }
  StreamPad(host, config, {data.type, data.dims, from}, dims, to);
}

bool PadsNothing(const Call& call, const Tensor& /*result*/) {
  PadSettings settings;
  const Tensor* const value = call.Find(kValue);
  const bool checked = call[kData].type != DType::kUnknown && (value == nullptr || value->has_layout());
  return checked && ReadPad(call, settings).ok() && settings.planned && settings.pads.all_known() &&
         std::ranges::all_of(settings.pads.values(), [](int64_t amount) { return amount == 0; });
}

constexpr auto kPadVersions = std::to_array<Version>({{1, types::kIeee},
                                                      {2, types::kIeee},
                                                      {11, types::kIeee | types::kInts},
                                                      {13, types::kAll13},
                                                      {18, types::kAll13},
                                                      {19, types::kAll13},
                                                      {21, types::kAll21},
                                                      {23, types::kAll23},
                                                      {24, types::kAll24},
                                                      {25, types::kAll25}});
// ONNX does not allow int32 pads, or `pads` and `value` as attributes after version 2. They are accepted
// because real files have them and their meaning is clear.
constexpr auto kPadInputs = std::to_array<InputSpec>({{"data"},
                                                      {"pads", types::kIndices, InputSpec::kSetting, 11},
                                                      {"constant_value", kT, kOptionalSetting, 11},
                                                      {"axes", types::kIndices, kOptionalSetting, 18}});
constexpr auto kPadAttributes = std::to_array<AttributeSpec>(
    {{"mode", AttributeType::kString},
     {.name = "pads", .type = AttributeType::kInts, .input = kPads},
     {.name = "paddings", .type = AttributeType::kInts, .until = 1, .input = kPads},
     {.name = "value", .type = AttributeType::kFloat, .input = kValue}});

constexpr auto kCenterVersions = std::to_array<Version>({{18, types::kAll13}});
constexpr auto kCenterInputs =
    std::to_array<InputSpec>({{"input_data"}, {"shape", types::kIndices, InputSpec::kSetting}});
constexpr auto kCenterAttributes = std::to_array<AttributeSpec>({{"axes", AttributeType::kInts}});

constexpr auto kOps = std::to_array<Op>({
    {"Pad", kPadVersions, kPadInputs, kPadAttributes, InferPad, nullptr, RunPad, PadsNothing, 0, kPad},
    {"CenterCropPad", kCenterVersions, kCenterInputs, kCenterAttributes, InferPad, nullptr, RunPad, nullptr,
     0, kCenterCropPad},
});

}  // namespace

std::span<const Op> PadOps() { return kOps; }

}  // namespace scanpad
