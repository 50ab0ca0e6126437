#include "support/reference.h"

#include <algorithm>
#include <array>

#include "scan/kernels/extrema.h"
#include "scan/kernels/product.h"

namespace scanpad::test {
namespace {

std::vector<int64_t> Integers(const Source& source) {
  const uint8_t* const bytes = source.place.pointer();
  const Array array{source.type, Dims(source.dims.begin(), source.dims.end()),
                    Bytes(bytes, bytes + ByteCount(source.type, source.dims))};
  return Reinterpret<int64_t>(Converted(array, DType::kInt64).bytes);
}

int64_t Combine(const ScanOperation* operation, int64_t running, int64_t element) {
  if (operation == &MaxOperation()) return std::max(running, element);
  if (operation == &MinOperation()) return std::min(running, element);
  const auto [left, right] = std::array{static_cast<uint64_t>(running), static_cast<uint64_t>(element)};
  return static_cast<int64_t>(operation == &SumOperation() ? left + right : left * right);
}

Array ScanOneAxis(const ScanConfig& config, const Array& input, size_t axis) {
  const std::vector<int64_t> in = Reinterpret<int64_t>(Converted(input, DType::kInt64).bytes);
  Dims dims = input.dims;
  const size_t length = dims[axis];
  const size_t longer = dims[axis] += config.include_initial ? 1 : 0;
  const size_t inner = CountOf(DimsView(dims).subspan(axis + 1));
  const int64_t identity = config.operation == &ProductOperation() ? 1
                           : config.operation == &MaxOperation()   ? INT64_MIN
                           : config.operation == &MinOperation()   ? INT64_MAX
                                                                   : 0;
  const auto initial = config.initial != nullptr ? Integers(*config.initial) : std::vector{identity};
  std::vector<bool> restarts(longer + 1);
  if (config.offsets != nullptr) {
    for (const int64_t offset : Integers(*config.offsets))
      restarts[config.reverse ? length - offset : offset] = true;
  }
  std::vector<int64_t> out(CountOf(dims));
  for (size_t line = 0; line * longer < out.size(); ++line) {
    const auto at = [&](size_t step, size_t count) {
      return (line / inner * count + (config.reverse ? count - 1 - step : step)) * inner + line % inner;
    };
    int64_t running = 0;
    for (size_t step = 0; step < longer; ++step) {
      if (step == 0 || restarts[step]) running = initial[line % initial.size()];
      const int64_t before = running;
      running = Combine(config.operation, running, step < length ? in[at(step, length)] : 0);
      out[at(step, longer)] = config.exclusive || config.include_initial ? before : running;
    }
  }
  return Converted(MakeArray(DType::kInt64, dims, out), config.type);
}

// Which of the `kept` elements is at `position`, or -1 for the fill value.
int64_t KeptIndex(PadMode mode, int64_t position, int64_t kept) {
  if (position >= 0 && position < kept) return position;
  if (mode == PadMode::kConstant) return -1;
  if (mode == PadMode::kEdge || kept == 1) return position < 0 ? 0 : kept - 1;
  const int64_t period = mode == PadMode::kWrap ? kept : mode == PadMode::kReflect ? 2 * kept - 2 : 2 * kept;
  const int64_t phase = (position % period + period) % period;
  return phase < kept ? phase : period - phase - (mode == PadMode::kSymmetric ? 1 : 0);
}

}  // namespace

Array ReferenceScan(const ScanConfig& config, const Array& input) {
  Array result = input;
  for (const int64_t axis : config.axes) result = ScanOneAxis(config, result, axis);
  return result;
}

Array ReferencePad(const PadConfig& config, const Array& input) {
  const size_t size = SizeOf(input.type);
  Array result{input.type, input.dims, {}};
  for (size_t axis = 0; axis < input.dims.size(); ++axis)
    result.dims[axis] += config.amounts[axis].before + config.amounts[axis].after;
  result.bytes.resize(ByteCount(result.type, result.dims));
  for (size_t at = 0; at < result.bytes.size(); at += size) {
    auto rest = static_cast<int64_t>(at / size);
    size_t from = 0;
    size_t step = size;
    bool filled = false;
    for (size_t axis = input.dims.size(); axis-- > 0;) {
      const auto [before, after] = config.amounts[axis];
      const int64_t cropped = std::max<int64_t>(-before, 0);
      const int64_t kept = input.dims[axis] - cropped - std::max<int64_t>(-after, 0);
      const int64_t index =
          KeptIndex(config.mode, rest % result.dims[axis] - std::max<int64_t>(before, 0), kept);
      filled = filled || index < 0;
      from += (cropped + index) * step;
      step *= input.dims[axis];
      rest /= result.dims[axis];
    }
    for (size_t i = 0; i < size; ++i) {
      const uint8_t fill = config.fill.empty() ? 0 : config.fill[(at + i) % config.fill.size()];
      result.bytes[at + i] = filled ? fill : input.bytes[from + i];
    }
  }
  return result;
}

}  // namespace scanpad::test
