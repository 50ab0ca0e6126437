// The ONNX engine, bound with Embind.
//
// A function that can fail returns its Status through Reply. One that describes something writes JSON to
// ReplyText, because Embind builds a string a character at a time, which is too slow for a whole graph.
#include <emscripten/bind.h>

#include "graph/inspect.h"
#include "graph/ir/describe.h"
#include "graph/model.h"
#include "graph/standalone.h"
#include "js_host.h"

namespace scanpad {

namespace {

// A file in an array that JavaScript has registered with the call.
struct HostFile {
  uint32_t array;
  double size;

  [[nodiscard]] ByteRef place() const { return {array, 0}; }
  [[nodiscard]] uint64_t bytes() const { return static_cast<uint64_t>(size); }
};

// LoadOptions without its lists.
struct LoadSettings {
  Purpose purpose;
  bool selects_inputs;
  bool selects_outputs;
  bool sequential;
  double max_bytes;
};

class JsFeeds final : public Feeds {
 public:
  explicit JsFeeds(JsHost& host) : host_(host) {}

  bool Find(size_t index, Source& feed) override { return host_.ReadFeed(index, feed); }

 private:
  JsHost& host_;
};

Model* NewModel(const LoadSettings& settings) {
  auto* const model = new Model();
  model->options.purpose = settings.purpose;
  model->options.inputs.given = settings.selects_inputs;
  model->options.outputs.given = settings.selects_outputs;
  model->options.sequential = settings.sequential;
  model->options.max_bytes = static_cast<uint64_t>(settings.max_bytes);
  return model;
}

void SelectInput(Model& model, const std::string& name) { model.options.inputs.names.push_back(name); }
void SelectOutput(Model& model, const std::string& name) { model.options.outputs.names.push_back(name); }

// JavaScript has put the `rank` dims in the mailbox.
void FixDims(Model& model, const std::string& input, size_t rank) {
  JsHost host;
  const DimsView dims = host.ReadList(rank);
  model.options.input_dims.push_back({input, Dims(dims.data(), dims.data() + rank)});
}

int Open(Model& model, HostFile file) {
  JsHost host;
  return Reply(model.Open(host, file.place(), file.bytes(), ReplyText()));
}

int Finish(Model& model) {
  JsHost host;
  return Reply(model.Finish(host, ReplyText()));
}

int InspectFile(Model& model, HostFile file) {
  JsHost host;
  return Reply(Inspect(host, file.place(), file.bytes(), model.options, ReplyText()));
}

int Describe(Model& model, bool in_full) {
  const MemoryLimit limit(kDefaultMaxBytes);
  return Reply(DescribeProgram(model.graph(), in_full, ReplyText()));
}

size_t NodeCount(const Model& model) { return model.graph().main.nodes.size(); }

int Run(Model& model, bool has_every_output, bool overwrites_feed) {
  JsHost host;
  JsFeeds feeds(host);
  return Reply(
      model.Run(host, feeds, {.has_every_output = has_every_output, .overwrites_feed = overwrites_feed}));
}

int ListOperators() {
  ReplyText() = DescribeOperators();
  return Reply({});
}

template <auto kRead>
int ReadFile(HostFile file) {
  JsHost host;
  return Reply(kRead(host, file.place(), file.bytes(), ReplyText()));
}

}  // namespace

EMSCRIPTEN_BINDINGS(engine) {
  using namespace emscripten;  // NOLINT(google-build-using-namespace)

  enum_<Purpose>("Purpose").value("run", Purpose::kRun).value("runUnfolded", Purpose::kRunUnfolded);

  value_object<HostFile>("HostFile").field("array", &HostFile::array).field("size", &HostFile::size);

  value_object<LoadSettings>("LoadSettings")
      .field("purpose", &LoadSettings::purpose)
      .field("selectsInputs", &LoadSettings::selects_inputs)
      .field("selectsOutputs", &LoadSettings::selects_outputs)
      .field("sequential", &LoadSettings::sequential)
      .field("maxBytes", &LoadSettings::max_bytes);

  class_<Model>("Model")
      .constructor(&NewModel, allow_raw_pointers())
      .function("selectInput(name)", &SelectInput)
      .function("selectOutput(name)", &SelectOutput)
      .function("fixDims(input, rank)", &FixDims)
      .function("open(file)", &Open)
      .function("finish", &Finish)
      .function("inspect(file)", &InspectFile)
      .function("describe(inFull)", &Describe)
      .function("nodeCount", &NodeCount)
      .function("run(hasEveryOutput, overwritesFeed)", &Run);

  function("setHashSecret(secret)", +[](uint32_t secret) { NameHash::secret = secret; });
  function("describeOperators", &ListOperators);
  function("describeNode(file)", &ReadFile<DescribeNodeFile>);
  function("readTensor(file)", &ReadFile<ReadTensorFile>);
}

}  // namespace scanpad
