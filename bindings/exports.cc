// The functions that JavaScript calls. js/wasm/glue.d.ts declares and describes them.
//
// One that can fail returns a Code, and leaves its message or its JSON as the text.
#include <emscripten/bind.h>
#include <malloc.h>

#include "graph/describe.h"
#include "graph/inspect.h"
#include "graph/model.h"
#include "graph/pieces.h"
#include "js_host.h"
#include "ops/direct_pad.h"
#include "ops/direct_scan.h"

namespace scanpad {
namespace {

// A call's file, fill or initial value.
constexpr Place kFirstArray{1, 0};

std::string& Text() {
  static std::string text;
  return text;
}

std::string TakeText() { return std::exchange(Text(), {}); }

// Embind builds a string one character at a time, which is too slow and too large for a description.
size_t LocateText() {
  TheMailbox().offset = reinterpret_cast<uintptr_t>(Text().data());
  return Text().size();
}

void DropText() { TakeText(); }

int Reply(const Status& status) {
  if (!status.ok()) Text() = status.message();
  return static_cast<int>(status.code());
}

template <class T>
T& FromHandle(uintptr_t handle) {
  return *reinterpret_cast<T*>(handle);  // NOLINT(performance-no-int-to-ptr)
}

template <class T>
uintptr_t NewHandle() {
  return reinterpret_cast<uintptr_t>(new T());
}

template <class T>
void FreeHandle(uintptr_t handle) {
  delete &FromHandle<T>(handle);
}

bool Bit(int flags, int bit) { return (flags >> bit & 1) != 0; }

int Scan(int flags, int type, size_t axis_count, bool has_initial) {
  JsHost host;
  const ScanConfig config{.operation = Bit(flags, 0) ? &ProductOperation() : &SumOperation(),
                          .exclusive = Bit(flags, 1),
                          .reverse = Bit(flags, 2),
                          .sequential = Bit(flags, 3),
                          .include_initial = Bit(flags, 4),
                          .type = TypeOfCode(type),
                          .axes = host.ReadList(axis_count)};
  const Source initial{config.type, {}, kFirstArray};
  return Reply(DirectScan(host, config, host.ReadTensor(), has_initial ? &initial : nullptr));
}

int Pad(int mode, size_t axis_count, size_t fill_length) {
  JsHost host;
  const Source input = host.ReadTensor();
  const DimsView list = host.ReadList(3 * axis_count);
  const int64_t length = fill_length;
  const Source fill{input.type, {&length, 1}, kFirstArray};
  return Reply(DirectPad(host, static_cast<PadMode>(mode), input, list.subspan(axis_count),
                         list.first(axis_count), fill_length > 0 ? &fill : nullptr));
}

int Allocate(uintptr_t handle, double bytes) {
  auto& buffer = FromHandle<Buffer>(handle);
  const Status status = Buffer::Allocate(static_cast<uint64_t>(bytes), buffer);
  TheMailbox().offset = reinterpret_cast<uintptr_t>(buffer.data());
  return Reply(status);
}

void SelectTensor(uintptr_t model, bool is_output, const std::string& name) {
  LoadOptions& options = FromHandle<Model>(model).options;
  (is_output ? options.outputs : options.inputs).names.push_back(name);
}

void FixDims(uintptr_t model, const std::string& input, size_t rank) {
  JsHost host;
  const DimsView dims = host.ReadList(rank);
  FromHandle<Model>(model).options.input_dims.push_back({input, Dims(dims.data(), dims.data() + rank)});
}

int OpenModel(uintptr_t handle, double size, int purpose, int flags, double max_bytes) {
  auto& model = FromHandle<Model>(handle);
  model.options.purpose = static_cast<Purpose>(purpose);
  model.options.inputs.given = Bit(flags, 0);
  model.options.outputs.given = Bit(flags, 1);
  model.options.sequential = Bit(flags, 2);
  model.options.max_bytes = static_cast<uint64_t>(max_bytes);
  JsHost host;
  return Reply(model.Open(host, kFirstArray, static_cast<uint64_t>(size), Text()));
}

int InspectModel(uintptr_t model, double size, double max_bytes) {
  LoadOptions& options = FromHandle<Model>(model).options;
  options.max_bytes = static_cast<uint64_t>(max_bytes);
  JsHost host;
  return Reply(Inspect(host, kFirstArray, static_cast<uint64_t>(size), options, Text()));
}

int FinishModel(uintptr_t model) {
  JsHost host;
  return Reply(FromHandle<Model>(model).Finish(host, Text()));
}

int DescribeModel(uintptr_t model, bool in_full) {
  const MemoryLimit limit(kDefaultMaxBytes);
  return Reply(DescribeProgram(FromHandle<Model>(model).graph(), in_full, Text()));
}

int RunModel(uintptr_t model, bool has_every_output, bool overwrites_feed) {
  JsHost host;
  return Reply(FromHandle<Model>(model).Run(host, host, {has_every_output, overwrites_feed}));
}

template <auto kRead>
int ReadFile(double size) {
  JsHost host;
  return Reply(kRead(host, kFirstArray, static_cast<uint64_t>(size), Text()));
}

void Recover() {
  MemoryLimit::Lift();
  DropText();
}

}  // namespace

EMSCRIPTEN_BINDINGS(scanpad) {
  using emscripten::function;
  function("mailbox", +[] { return reinterpret_cast<uintptr_t>(&TheMailbox()); });
  function("usedBytes", +[] { return mallinfo().uordblks; });
  function("setHashSecret", +[](uint32_t secret) { NameHash::secret = secret; });
  function("takeText", TakeText);
  function("locateText", LocateText);
  function("dropText", DropText);
  function("recover", Recover);
  function("scan", Scan);
  function("pad", Pad);
  function("newBuffer", NewHandle<Buffer>);
  function("allocate", Allocate);
  function("freeBuffer", FreeHandle<Buffer>);
  function("newModel", NewHandle<Model>);
  function("selectTensor", SelectTensor);
  function("fixDims", FixDims);
  function("openModel", OpenModel);
  function("inspectModel", InspectModel);
  function("finishModel", FinishModel);
  function("describeModel", DescribeModel);
  function("runModel", RunModel);
  function("freeModel", FreeHandle<Model>);
  function(
      "describeOperators", +[] {
        Text() = DescribeOperators();
        return 0;
      });
  function("describeNode", ReadFile<DescribeNodeFile>);
  function("readTensor", ReadFile<ReadTensorFile>);
}

}  // namespace scanpad
