#include "rewrite/verify/verify.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "graph/ir/operands.h"
#include "graph/model.h"
#include "host/transfer.h"
#include "kernels/convert.h"
#include "rewrite/lower/builder.h"
#include "rewrite/verify/probes.h"

namespace scanpad::rewrite {
namespace {

// Bounds the time and memory of one trial. Only a Pad by millions comes near it.
constexpr uint64_t kMaxTrialElements = uint64_t{1} << 24;

// The inputs of a trial: the data, and the fill value if that is computed.
struct Probe {
  Tensor data;
  Tensor value;
};

// Feeds a trial model and keeps its result, both in wasm memory. 4-bit and 2-bit elements are packed.
class TrialHost final : public Host, public Feeds {
 public:
  explicit TrialHost(Host& outer) : outer_(outer) {}

  void Copy(ByteRef to, ByteRef from, size_t bytes, Loop loop) override {
    outer_.Copy(to, from, bytes, loop);
  }
  Workspace& workspace() override { return outer_.workspace(); }

  Status Open(size_t, DType type, DimsView dims, const uint8_t*, Destination& out) override {
    result = {};
    result.type = type;
    result.SetDims(dims);
    SCANPAD_TRY(result.Allocate());
    out = {ByteRef::At(result.data())};
    return {};
  }

  bool Find(size_t index, Source& feed) override {
    const Tensor& tensor = index == 0 ? feeds.data : feeds.value;
    feed = {tensor.type, tensor.dims, ByteRef::At(tensor.data())};
    return true;
  }

  Probe feeds;
  Tensor result;

 private:
  Host& outer_;
};

std::string EncodeTrial(const Site& site, DType type, const Replacement& replacement) {
  Naming naming{{"data", "pads", "value", "axes"}, {}, {}};
  std::string graph = BytesField(field::kGraphInput, ValueInfo("data", type, nullptr));
  if (site.operands[kValue].is_computed())
    graph += BytesField(field::kGraphInput, ValueInfo("value", type, nullptr));
  for (size_t input = kPads; input < kInputCount; ++input) {
    if (const auto& constant = site.operands[input].constant)
      graph += BytesField(field::kGraphInitializer, constant->Named(naming.inputs[input]));
  }
  for (const Constant& constant : replacement.constants) {
    naming.constants.push_back(Format("constant {}", naming.constants.size()));
    graph += BytesField(field::kGraphInitializer, constant.Named(naming.constants.back()));
  }
  for (size_t i = 0; i < replacement.steps.size(); ++i) {
    naming.results.push_back(Format("step {}", i));
    graph += BytesField(field::kGraphNode, EncodeStep(replacement, i, naming));
  }
  graph += BytesField(field::kGraphOutput,
                      ValueInfo(naming.results.empty() ? "data" : naming.results.back(), type, nullptr));
  constexpr int64_t kIrVersion = 8;
  // scanpad does not run Concat-1, which differs only in its types and in a default for its axis.
  const int64_t opset = replacement.has("Concat") ? std::max<int64_t>(site.opset, 4) : site.opset;
  return IntField(field::kModelIrVersion, kIrVersion) + BytesField(field::kModelGraph, graph) +
         BytesField(field::kModelOpset, IntField(field::kOpsetVersion, opset));
}

// All that the result of the node depends on.
std::string Summary(const Site& site) {
  std::string summary = Format("{} {} {} {} {} ", NameOf(site.op), static_cast<int>(site.mode), site.axis,
                               site.exclusive, site.reverse);
  return summary + IntsAttribute("", site.dims) + IntsAttribute("", ListPads(site.amounts)) +
         site.fill.value_or("");
}

bool SameStrings(const Tensor& a, const StringPool& a_pool, const Tensor& b, const StringPool& b_pool) {
  for (size_t i = 0; i < a.count(); ++i) {
    const uint32_t a_id = a.elements<uint32_t>()[i];
    const uint32_t b_id = b.elements<uint32_t>()[i];
    if (std::max(a_id, b_id) >= kFirstProbeString ? a_id != b_id : a_pool[a_id] != b_pool[b_id]) return false;
  }
  return true;
}

bool SameNumbers(const Tensor& a, const Tensor& b) {
  const auto numbers = [](const Tensor& tensor) {
    std::vector<double> wide(tensor.count());
    Convert(tensor.type, DType::kFloat64, tensor.data(), wide.data(), wide.size());
    return wide;
  };
  return numbers(a) == numbers(b);
}

class Trial {
 public:
  Trial(Host& host, const Graph& graph, const Node& node, const Site& site)
      : host_(host), graph_(graph), node_(node), site_(site) {}

  Status Load(const std::string& file) {
    std::string unused;
    SCANPAD_TRY(model_.Open(host_, ByteRef::At(file.data()), file.size(), unused));
    return model_.Finish(host_, unused);
  }

  Status Run(DType type, const Dims& dims, bool with_infinity) {
    SCANPAD_TRY(RequireAffordable(dims));
    Probe& probe = host_.feeds = {};
    probe.data.type = probe.value.type = type;
    probe.data.SetDims(dims);
    probe.value.SetDims({});
    SCANPAD_TRY(generator_.AnyBits(probe.value));
    SCANPAD_TRY(site_.is_scan() ? generator_.ForScan(site_.op, with_infinity, probe.data)
                                : generator_.AnyBits(probe.data));
    Tensor expected;
    SCANPAD_TRY(RunNode(probe, expected));
    SCANPAD_TRY(PackForHost(expected));
    SCANPAD_TRY(PackForHost(probe.data));
    SCANPAD_TRY(model_.Run(host_, host_, {}));
    if (IsSame(expected, host_.result)) return {};
    return Unsupported("the results differ for {} {}, which is a fault in scanpad", type, dims);
  }

 private:
  static Status RequireAffordable(const Dims& dims) {
    if (CountOf(dims) <= kMaxTrialElements) return {};
    return Unsupported("that takes a tensor of dims {}, and the limit is {} elements", dims,
                       kMaxTrialElements);
  }

  // Runs the original node from its own attributes and operands, so that a misread site is caught too.
  Status RunNode(const Probe& probe, Tensor& result) {
    Operands operands;
    const Call call =
        operands.Gather(graph_, node_, [&](ValueId id) -> const Tensor& { return graph_.values[id].tensor; });
    operands.Replace(kData, probe.data);
    if (kValue < call.inputs.size() && site_.operands[kValue].is_computed())
      operands.Replace(kValue, probe.value);
    SCANPAD_TRY(call.Infer(result));
    SCANPAD_TRY(RequireAffordable(result.dims));
    return call.Run(host_, result);
  }

  [[nodiscard]] bool IsSame(const Tensor& expected, const Tensor& got) const {
    if (expected.type != got.type || expected.dims != got.dims) return false;
    if (got.type == DType::kString) return SameStrings(expected, graph_.strings, got, model_.graph().strings);
    if (site_.is_scan() && Has(types::kFloats, got.type)) return SameNumbers(expected, got);
    return std::memcmp(expected.data(), got.data(), (got.count() * BitsOf(got.type) + 7) / 8) == 0;
  }

  TrialHost host_;
  const Graph& graph_;
  const Node& node_;
  const Site& site_;
  Model model_;
  Generator generator_;
};

Status RunTrials(Trial& trial, const std::string& file, const Site& site, DType type) {
  SCANPAD_TRY(trial.Load(file));
  for (const Dims& dims : ProbeDims(site)) {
    SCANPAD_TRY(trial.Run(type, dims, false));
    if (site.is_scan() && Has(types::kFloats, type)) SCANPAD_TRY(trial.Run(type, dims, true));
  }
  return {};
}

}  // namespace

Status Verifier::Verify(const Node& node, const Site& site, const Replacement& replacement) {
  // A replacement for data of unknown type holds no element of it, so any type will do.
  const DType type = site.type != DType::kUnknown ? site.type : DType::kFloat32;
  const std::string file = EncodeTrial(site, type, replacement);
  std::string key = file + Summary(site);
  if (passed_.contains(key)) return {};
  Trial trial(host_, graph_, node, site);
  Status status = RunTrials(trial, file, site, type);
  if (status.code() == Code::kOutOfMemory) return status.In("checking a replacement");
  if (!status.ok())
    return Unsupported("its replacement did not pass the check against it: {}", status.message());
  passed_.insert(std::move(key));
  return {};
}

}  // namespace scanpad::rewrite
