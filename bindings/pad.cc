// The module of pad and padTo.
#include "js_host.h"
#include "pad/direct.h"
#include "pad/small.h"

namespace scanpad {
namespace {

std::array<SmallPad, kSmallPadSlots> small_pads;

// The mailbox has the input, the axes and the pads.
PadRequest ReadRequest(JsHost& host, PadMode mode, size_t axis_count) {
  const DimsView list = host.ReadList(3 * axis_count);
  return {.input = host.ReadTensor(),
          .mode = mode,
          .axes = list.first(axis_count),
          .pads = list.subspan(axis_count)};
}

}  // namespace

// `type` is the result's. `fill` is the number of a registered JavaScript array, or 0 if absent.
SCANPAD_EXPORT int pad(PadMode mode, size_t axis_count, DType type, uint32_t fill, size_t fill_length) {
  JsHost host;
  const int64_t length = fill_length;
  const Source value{type, {&length, 1}, {fill, 0}};
  return Reply(DirectPad(host, ReadRequest(host, mode, axis_count), type, fill != 0 ? &value : nullptr));
}

// Refuses the axes in the mailbox's list as `pad` would, for padsFor, which has no tensor to pad.
SCANPAD_EXPORT int checkAxes(size_t axis_count, size_t rank) {
  JsHost host;
  return Reply(IntList(host.ReadList(axis_count)).NormaliseAxes(rank));
}

// Caches the plan of a pad in `slot`, and leaves the result's dims in the mailbox. Gives null if the pad is
// refused or is not small.
SCANPAD_EXPORT SmallPad* planSmallPad(size_t slot, PadMode mode, size_t axis_count) {
  JsHost host;
  PadPlan plan;
  const PadRequest request = ReadRequest(host, mode, axis_count);
  SmallPad pad;
  if (!PlanPad(request, plan).ok() || !pad.Record(host.workspace(), request.input, mode, plan))
    return nullptr;
  small_pads[slot] = pad;
  PostDims(plan.dims());
  return &small_pads[slot];
}

SCANPAD_EXPORT uint8_t* smallPadInput(const SmallPad* pad) { return pad->input(); }
SCANPAD_EXPORT uint8_t* smallPadResult(const SmallPad* pad) { return pad->result(); }
SCANPAD_EXPORT uint8_t* smallPadFill(SmallPad* pad) { return pad->fill(); }

SCANPAD_EXPORT void padSmall(const SmallPad* pad) { pad->Run(); }

}  // namespace scanpad
