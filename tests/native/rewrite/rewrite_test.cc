// The parts of rewriting that its results do not show: the splicing, and the check of a replacement.
#include "rewrite/rewrite.h"

#include <functional>

#include "graph/analysis/analysis.h"
#include "onnx/decode.h"
#include "onnx/fields.h"
#include "onnx/splice.h"
#include "rewrite/lower/lower.h"
#include "rewrite/verify/verify.h"
#include "support/expect.h"
#include "support/fake_host.h"
#include "support/messages.h"

namespace scanpad::test {
namespace {

using enum DType;
using rewrite::ContentsOf;
using rewrite::Edits;
using rewrite::Replacement;

std::string Applied(Edits& edits, std::string_view message) {
  rewrite::Spliced spliced;
  edits.Apply(message, spliced);
  EXPECT_EQ(spliced.size, spliced.Joined().size());
  return spliced.Joined();
}

TEST(Splice, LengthsAroundAnEditFollowAcrossTheSizeOfAVarint) {
  const auto nested = [](const std::string& text) {
    return IntField(1, -1) +
           BytesField(2, FloatField(9, 1) + BytesField(3, BytesField(4, text)) + IntField(5, 6));
  };
  for (const size_t before : {0, 1, 127, 20000}) {
    for (const size_t after : {0, 110, 128, 16384}) {
      const std::string message = nested(std::string(before, 'a'));
      Edits edits;
      edits.Replace(ContentsOf(ContentsOf(ContentsOf(message, 2)[0], 3)[0], 4)[0],
                    BytesField(4, std::string(after, 'b')));
      EXPECT_EQ(Applied(edits, message), nested(std::string(after, 'b')));
    }
  }
}

TEST(Splice, EmptyNeighboursAreToldApart) {
  const std::string message = BytesField(1, "") + BytesField(1, "") + BytesField(1, "");
  const auto contents = ContentsOf(message, 1);
  Edits edits;
  edits.Append(contents[2], IntField(2, 2));
  edits.Append(message, IntField(3, 3));
  edits.Remove(contents[1]);
  edits.Prepend(contents[2], IntField(1, 1));
  EXPECT_EQ(Applied(edits, message),
            BytesField(1, "") + BytesField(1, IntField(1, 1) + IntField(2, 2)) + IntField(3, 3));
}

TEST(Splice, AReplacedFieldHidesTheEditsInsideIt) {
  const std::string message = BytesField(1, BytesField(2, "inner")) + BytesField(3, "next");
  Edits edits;
  edits.Replace(ContentsOf(ContentsOf(message, 1)[0], 2)[0], "lost");
  edits.Remove(ContentsOf(message, 1)[0]);
  edits.Replace(ContentsOf(message, 3)[0], IntField(4, 4));
  EXPECT_EQ(Applied(edits, message), IntField(4, 4));
}

std::string PadModel(const Shape& shape, const char* mode) {
  return ModelMessage(InputField("x", kFloat32, shape) + InitializerField("pads", Int64s({2, 3})) +
                      NodeField("Pad", {"x", "pads"}, "y", StringAttribute("mode", mode)) + OutputField("y"));
}

std::string ScanModel(const char* op, const std::string& attributes = {}) {
  return ModelMessage(InputField("x", kFloat32, {"3", "9"}) + InitializerField("axis", Int64s({1})) +
                      NodeField(op, {"x", "axis"}, "y", attributes) + OutputField("y"));
}

// Lowers the model's only node, lets `spoil` change the result, and checks that.
Status VerifySpoiled(const std::string& file, const std::function<void(Replacement&)>& spoil) {
  FakeHost host;
  ModelProto proto;
  Graph graph;
  SCANPAD_TRY(DecodeModel(file, proto));
  SCANPAD_TRY(Analyse(host, proto, {}, graph));
  const Node& node = graph.main.nodes[0];
  rewrite::Site site;
  rewrite::Restrictions restrictions;
  Replacement replacement;
  SCANPAD_TRY(ReadSite(rewrite::Dataflow(graph), node, site));
  restrictions.without.Add(site.op);
  SCANPAD_TRY(Lower(host, site, restrictions, replacement));
  spoil(replacement);
  return rewrite::Verifier(host, graph).Verify(node, site, replacement);
}

void SwapLastEnds(Replacement& replacement) {
  std::swap(replacement.steps.back().inputs.front(), replacement.steps.back().inputs.back());
}

// Right for every axis that is at least as long as the border.
void ForgetToRepeat(Replacement& replacement) { replacement.steps[1].inputs.resize(1); }

// The usual shortcut for an exclusive scan, which is right until it meets an infinity.
void SubtractTheInput(Replacement& replacement) {
  const rewrite::Ref data = rewrite::Ref::To(rewrite::kData);
  replacement = {};
  const rewrite::Ref sums =
      replacement.Add(rewrite::Step{"CumSum", {data, rewrite::Ref::To(rewrite::kAxis)}, {}});
  replacement.Add(rewrite::Step{"Sub", {sums, data}, {}});
}

TEST(Verifier, PassesWhatIsRightAndRefusesWhatIsSpoiled) {
  struct Case {
    const char* name;
    std::string file;
    std::function<void(Replacement&)> spoil;
  };
  const std::vector<Case> cases = {
      {"borders in each other's place", PadModel({"9"}, "reflect"), SwapLastEnds},
      {"a border that is wrong only for a short axis", PadModel({"n"}, "wrap"), ForgetToRepeat},
      {"a step that is missing", PadModel({"9"}, "edge"), [](Replacement& r) { r.steps.pop_back(); }},
      {"a sum that lacks its last round", ScanModel("CumSum"), [](Replacement& r) { r.steps.resize(15); }},
      {"a product out of order", ScanModel("CumProd"), SwapLastEnds},
      {"a difference of infinities", ScanModel("CumSum", IntAttribute("exclusive", 1)), SubtractTheInput},
  };
  for (const auto& [name, file, spoil] : cases) {
    EXPECT_TRUE(Ok(VerifySpoiled(file, [](Replacement&) {}))) << name;
    EXPECT_TRUE(Refused(VerifySpoiled(file, spoil), Code::kUnsupported, "the results differ")) << name;
  }
}

std::string BranchingModel() {
  const std::string then_branch =
      NodeField("Pad", {"same", "pads"}, "t", StringAttribute("mode", "reflect")) + OutputField("t");
  const std::string else_branch =
      NodeField("CumSum", {"same", "axis"}, "e", IntAttribute("exclusive", 1)) + OutputField("e");
  return ModelMessage(
      InputField("x", kFloat32, {"5"}) + InputField("c", kBool, {}) + InitializerField("axis", Int64s({0})) +
      InitializerField("zeros", Int64s({0, 0})) + NodeField("Shape", {"x"}, "n") +
      NodeField("Concat", {"n", "axis"}, "pads", IntAttribute("axis", 0)) +
      NodeField("Pad", {"x", "zeros"}, "same") +
      NodeField("If", {"c"}, "y",
                GraphAttribute("then_branch", then_branch) + GraphAttribute("else_branch", else_branch)) +
      OutputField("y"));
}

TEST(Rewrite, ADamagedFileIsRefusedOrGivesAValidOne) {
  const std::string original = BranchingModel();
  rewrite::Options options;
  options.restrictions.without.Add(rewrite::Feature::kPad);
  options.restrictions.without.Add(rewrite::Feature::kCumSum);
  options.input_dims = {{"x", {5}}};
  size_t written = 0;
  for (size_t at = 0; at < original.size(); ++at) {
    for (const int flip : {0x01, 0x08, 0x80}) {
      std::string file = original;
      file[at] = static_cast<char>(file[at] ^ flip);
      FakeHost host;
      std::string changes;
      const size_t target = at % (rewrite::kTargets.size() + 1);
      options.restrictions.target = target < rewrite::kTargets.size() ? &rewrite::kTargets[target] : nullptr;
      if (!RewriteModel(host, host.AddFile(file), file.size(), options, changes).ok()) continue;
      const Bytes bytes = host.results().at(0).bytes;
      const std::string result(bytes.begin(), bytes.end());
      ModelProto proto;
      Graph graph;
      ASSERT_TRUE(Ok(DecodeModel(result, proto))) << "byte " << at;
      ASSERT_TRUE(Ok(Analyse(host, proto, {}, graph))) << "byte " << at;
      ++written;
    }
  }
  EXPECT_GT(written, 50U);
}

}  // namespace
}  // namespace scanpad::test
