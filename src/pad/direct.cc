#include "pad/direct.h"

#include "core/wider_types.h"
#include "host/transfer.h"
#include "pad/widening.h"

namespace scanpad {
namespace {

Status FetchTensor(Host& host, const Source& source, Tensor& tensor) {
  tensor.type = source.type;
  tensor.SetDims(source.dims);
  return Fetch(host, source.place, tensor);
}

// 4-bit and 2-bit elements share bytes, so the whole tensor is unpacked into wasm memory and padded there.
Status PadPacked(Host& host, const PadConfig& config, const Source& input, DimsView dims) {
  Tensor unpacked;
  Tensor result;
  result.type = input.type;
  result.SetDims(dims);
  SCANPAD_TRY(FetchTensor(host, input, unpacked));
  SCANPAD_TRY(result.Allocate());
  if (result.count() > 0) {
    StreamPad(host, config, {input.type, input.dims, ByteRef::At(unpacked.data())}, dims,
              {ByteRef::At(result.data())});
  }
  return DeliverSole(host, result);
}

Status CheckFillLength(const Source& fill, const Source& input, const PadPlan& plan) {
  const int64_t length = fill.dims[0];
  if (length == 1) return {};
  if (input.dims.empty() || length != input.dims.back()) {
    return InvalidArgument(
        "value has {} elements, but an input of dims {} takes one, or one for each place on its last axis",
        length, input.dims);
  }
  if (plan.amounts().back().before == 0 && plan.amounts().back().after == 0) return {};
  return InvalidArgument(
      "value has one element for each place on the last axis, so that axis cannot be padded; "
      "leave it out of axes");
}

// Whether a 1-D fill should be PadConfig::long_fill. Fetching it would grow the wasm memory, which never
// shrinks.
bool IsLongFill(const Source& fill) {
  return !Has(types::kPacked, fill.type) &&
         static_cast<size_t>(fill.dims[0]) * SizeOf(fill.type) > kWindowBytes;
}

Status CheckWidening(const Source& input, DType type) {
  if (type == input.type) return {};
  const TypeSet wider = Has(types::kComputable, input.type) ? WiderTypes(input.type) : 0;
  if (Has(wider, type)) return CheckSize(type, input.dims);
  return InvalidArgument("type is {}, but for an input of {} it must be {}", type, input.type,
                         NamesOf(wider | SetOf(input.type)));
}

}  // namespace

Status PlanPad(const PadRequest& request, PadPlan& plan) {
  IntList axes(request.axes);
  SCANPAD_TRY(axes.NormaliseAxes(request.input.dims.size()));
  return plan.Make(request.mode, request.input.dims, IntList(request.pads), axes);
}

Status FetchFill(Host& host, const Source& source, Tensor& large, std::span<const uint8_t>& fill) {
  const size_t bytes = static_cast<size_t>(source.dims[0]) * SizeOf(source.type);
  if (Has(types::kPacked, source.type) || bytes > kWindowBytes) {
    SCANPAD_TRY(FetchTensor(host, source, large));
    fill = {large.data(), bytes};
  } else {
    fill = {host.workspace().As<PadScratch>().fill.data(), bytes};
    Transfer(host, ByteRef::At(fill.data()), source.place, bytes);
  }
  return {};
}

Status DirectPad(Host& host, const PadRequest& request, DType type, const Source* fill) {
  const Source& input = request.input;
  PadPlan plan;
  SCANPAD_TRY(CheckWidening(input, type));
  SCANPAD_TRY(PlanPad(request, plan));
  SCANPAD_TRY(CheckSize(type, plan.dims()));

  PadConfig config{.mode = request.mode, .amounts = plan.amounts(), .fill = {}};
  Tensor large_fill;
  if (fill != nullptr) {
    SCANPAD_TRY(CheckFillLength(*fill, input, plan));
    if (IsLongFill(*fill)) {
      config.long_fill = fill;
    } else {
      SCANPAD_TRY(FetchFill(host, *fill, large_fill, config.fill));
    }
  }
  if (Has(types::kPacked, type)) return PadPacked(host, config, input, plan.dims());

  Destination to;
  SCANPAD_TRY(host.Open(0, type, plan.dims(), nullptr, to));
  if (CountOf(plan.dims()) == 0) return {};
  if (type == input.type) {
    StreamPad(host, config, input, plan.dims(), to);
  } else {
    WideningHost widening(host, input, type);
    StreamPad(widening, config, widening.widened(), plan.dims(), to);
  }
  return {};
}

}  // namespace scanpad
