// Loading and running whole models.
#include "support/expect.h"
#include "support/fake_host.h"
#include "support/load.h"
#include "support/messages.h"

namespace scanpad::test {
namespace {

using enum DType;

std::string Ints(std::string_view name, const Dims& values) { return InitializerField(name, Int64s(values)); }

std::string FloatInput(const Shape& shape) { return InputField("x", kFloat32, shape); }

std::vector<std::string> OperatorsOf(const Model& model) {
  std::vector<std::string> names;
  for (const Node& node : model.graph().main.nodes) names.emplace_back(node.op->name);
  return names;
}

Status RunOn(FakeHost& host, const Model& model, const std::vector<Array>& feeds,
             const RunOptions& options = {}) {
  for (size_t i = 0; i < feeds.size(); ++i) host.SetFeed(i, feeds[i], Home::kResident);
  return model.Run(host, host, options);
}

std::vector<Array> Outputs(const Model& model, const std::vector<Array>& feeds) {
  FakeHost host;
  EXPECT_TRUE(Ok(RunOn(host, model, feeds)));
  EXPECT_TRUE(host.inputs_untouched());
  return host.results();
}

TEST(Graph, ConstantArithmeticFoldsIntoOnePad) {
  Model model;
  ASSERT_TRUE(
      Ok(Load(ModelMessage(FloatInput({"n"}) + Ints("one", {1}) + NodeField("Add", {"one", "one"}, "two") +
                           NodeField("Concat", {"two", "one"}, "pads", IntAttribute("axis", 0)) +
                           NodeField("Pad", {"x", "pads"}, "padded", StringAttribute("mode", "edge")) +
                           NodeField("Identity", {"padded"}, "y") + OutputField("y")),
              model)));
  EXPECT_EQ(OperatorsOf(model), std::vector<std::string>{"Pad"});
  EXPECT_EQ(LayoutText(model.graph(), model.graph().outputs[0].layout), R"(float32 ["n + 3"])");
  EXPECT_TRUE(Same(Outputs(model, {Floats({1, 2})}).at(0), Floats({1, 1, 1, 2, 2})));
}

TEST(Graph, OnlyTheKnownDimsOfAShapeFold) {
  const std::string graph =
      FloatInput({"n", "3"}) + Ints("first", {0}) + Ints("last", {1}) + NodeField("Shape", {"x"}, "shape") +
      NodeField("Gather", {"shape", "first"}, "rows") + NodeField("Gather", {"shape", "last"}, "columns") +
      OutputField("rows") + OutputField("columns");
  Model model;
  ASSERT_TRUE(Ok(Load(ModelMessage(graph), model)));
  EXPECT_EQ(OperatorsOf(model), (std::vector<std::string>{"Shape", "Gather"}));
  EXPECT_EQ(Outputs(model, {{kFloat32, {2, 3}, Bytes(24)}}), (std::vector{Int64s({2}), Int64s({3})}));
}

TEST(Graph, ABufferIsNotReusedWhileAViewOfItLives) {
  const std::string graph = FloatInput({"n"}) + Ints("axis", {0}) + Ints("flat", {-1}) +
                            NodeField("Neg", {"x"}, "a") + NodeField("Reshape", {"a", "flat"}, "view") +
                            NodeField("CumSum", {"a", "axis"}, "sums") +
                            NodeField("Sub", {"sums", "view"}, "y") + OutputField("y");
  Model model;
  ASSERT_TRUE(Ok(Load(ModelMessage(graph), model)));
  EXPECT_TRUE(Same(Outputs(model, {Floats({1, 2, 3})}).at(0), Floats({0, -1, -3})));
}

TEST(Graph, ARunDoesNotOverwriteADefault) {
  const std::string graph = FloatInput({"2"}) + InitializerField("x", Floats({1, 2})) +
                            NodeField("Neg", {"x"}, "a") + NodeField("Add", {"a", "a"}, "y") +
                            OutputField("y");
  Model model;
  ASSERT_TRUE(Ok(Load(ModelMessage(graph), model)));
  for (int run = 0; run < 2; ++run) EXPECT_TRUE(Same(Outputs(model, {}).at(0), Floats({-2, -4})));
  EXPECT_TRUE(Same(Outputs(model, {Floats({5, 6})}).at(0), Floats({-10, -12})));
}

TEST(Graph, AnOutputMayBeWrittenOverItsFeed) {
  const std::string graph = FloatInput({"n"}) + Ints("pads", {1, -1}) +
                            NodeField("Pad", {"x", "pads"}, "y", StringAttribute("mode", "reflect")) +
                            OutputField("y");
  Model model;
  ASSERT_TRUE(Ok(Load(ModelMessage(graph), model)));
  FakeHost host;
  host.OverwriteFirstArray();
  ASSERT_TRUE(
      Ok(RunOn(host, model, {Floats({1, 2, 3, 4})}, {.has_every_output = true, .overwrites_feed = true})));
  EXPECT_TRUE(Same(host.results().at(0), Floats({2, 1, 2, 3})));
}

TEST(Graph, ABranchThatCannotSucceedFailsOnlyWhenTaken) {
  const std::string branches =
      GraphAttribute("else_branch", NodeField("Gather", {"x", "far"}, "b") + OutputField("b")) +
      GraphAttribute("then_branch", NodeField("Neg", {"x"}, "a") + OutputField("a"));
  const std::string graph = InputField("flag", kBool, {}) + FloatInput({"2"}) + Ints("far", {5}) +
                            NodeField("If", {"flag"}, "y", branches) + OutputField("y");
  Model model;
  ASSERT_TRUE(Ok(Load(ModelMessage(graph), model)));
  FakeHost host;
  EXPECT_TRUE(
      Refused(RunOn(host, model, {{kBool, {}, {0}}, Floats({1, 2})}), Code::kInvalidArgument, "index 5"));
  EXPECT_TRUE(Same(Outputs(model, {{kBool, {}, {1}}, Floats({1, 2})}).at(0), Floats({-1, -2})));
}

TEST(Graph, APartRunsWithoutTheOperatorsAroundIt) {
  const std::string file = ModelMessage(
      FloatInput({"n"}) + Ints("axis", {0}) + NodeField("Softmax", {"x"}, "p") +
      NodeField("CumSum", {"p", "axis"}, "cdf") + NodeField("Sqrt", {"cdf"}, "y") + OutputField("y"));
  Model whole;
  EXPECT_TRUE(Refused(Load(file, whole), Code::kUnsupported, R"("Softmax", "Sqrt")"));
  Model part;
  part.options = {.inputs = {true, {"p"}}, .outputs = {true, {"cdf"}}};
  ASSERT_TRUE(Ok(Load(file, part)));
  EXPECT_TRUE(Same(Outputs(part, {Floats({1, 2, 3})}).at(0), Floats({1, 3, 6})));
}

TEST(Graph, ExternalDataComesFromTheHost) {
  Model model;
  ASSERT_TRUE(Ok(Load(ModelMessage(BytesField(5, TensorHeader("y", kUint8, {3}) + ExternalFields("w.bin")) +
                                   OutputField("y")),
                      model)));
  EXPECT_TRUE(Same(Outputs(model, {}).at(0), {kUint8, {3}, {0, 1, 2}}));
}

TEST(Graph, IntermediatesAreFreedAfterTheirLastReader) {
  std::string graph = InputField("0", kFloat32, {"n"}) + OutputField("50");
  for (int i = 0; i < 50; ++i) graph += NodeField("Transpose", {std::to_string(i)}, std::to_string(i + 1));
  const Array feed = Floats(std::vector<float>(10000, 1));
  Model model;
  model.options.max_bytes = 3 * feed.bytes.size();
  ASSERT_TRUE(Ok(Load(ModelMessage(graph), model)));
  EXPECT_TRUE(Same(Outputs(model, {feed}).at(0), feed));
}

TEST(HostileModel, IsRefusedAtLoad) {
  std::string nested = OutputField("flag");
  for (int depth = 0; depth <= kMaxNesting; ++depth) {
    nested = NodeField(
                 "If", {"flag"}, "y",
                 GraphAttribute("then_branch", nested) + GraphAttribute("else_branch", OutputField("flag"))) +
             OutputField("y");
  }
  struct Row {
    std::string graph;
    Code code;
    const char* words;
  };
  const std::vector<Row> rows = {
      {nested, Code::kUnsupported, "nested deeper"},
      {NodeField("Neg", {"a"}, "y") + NodeField("Neg", {"y"}, "a") + OutputField("y"), Code::kInvalidModel,
       "cycle"},
      {Ints("n", {int64_t{1} << 40}) + NodeField("ConstantOfShape", {"n"}, "y") + OutputField("y"),
       Code::kOutOfMemory, "4 GiB"},
      {FloatInput({"1"}) + Ints("pads", {INT64_MAX, INT64_MAX}) + NodeField("Pad", {"x", "pads"}, "y") +
           OutputField("y"),
       Code::kOutOfMemory, "too large"},
      {Ints("zero", {0}) + NodeField("Div", {"zero", "zero"}, "y") + OutputField("y"), Code::kInvalidModel,
       "division by zero"},
  };
  for (const Row& row : rows) {
    Model model;
    EXPECT_TRUE(Refused(Load(ModelMessage(row.graph), model), row.code, row.words)) << row.words;
  }
}

TEST(HostileModel, ANumberCannotPassForASymbolicDim) {
  const int64_t number = SymbolicDim(kMaxSymbols / 2);
  const std::string pads = IntsAttribute("pads", {0, 1});
  for (const std::string& appending :
       {Ints("number", {number}) +
            NodeField("Concat", {"shape", "number"}, "longer", IntAttribute("axis", 0)),
        NodeField("Pad", {"shape"}, "longer", pads + FloatAttribute("value", static_cast<float>(number)))}) {
    Model model;
    ASSERT_TRUE(Ok(Load(ModelMessage(FloatInput({"n"}) + NodeField("Shape", {"x"}, "shape") + appending +
                                     NodeField("Reshape", {"x", "longer"}, "y") + OutputField("y")),
                        model)));
    FakeHost host;
    EXPECT_TRUE(Refused(RunOn(host, model, {Floats({1})}), Code::kInvalidArgument, "Reshape"));
  }
}

TEST(HostileModel, FoldingCountsEveryPassOfAVariadicOperator) {
  std::vector<std::string> inputs(1000, "small");
  inputs[0] = "large";
  Model model;
  ASSERT_TRUE(Ok(Load(
      ModelMessage(Ints("n", {100000}) + NodeField("ConstantOfShape", {"n"}, "large") +
                   InitializerField("small", Floats({1})) + NodeField("Max", inputs, "y") + OutputField("y")),
      model)));
  EXPECT_EQ(OperatorsOf(model), std::vector<std::string>{"Max"});
}

TEST(HostileModel, ALargeConstantIsCheckedBeforeItIsFoldedWith) {
  const std::string zeros = Ints("n", {20000}) + NodeField("ConstantOfShape", {"n"}, "zeros",
                                                           TensorAttribute("value", Int64s({0})));
  Model dividing;
  EXPECT_TRUE(
      Refused(Load(ModelMessage(zeros + NodeField("Div", {"n", "zeros"}, "y") + OutputField("y")), dividing),
              Code::kInvalidModel, "division by zero"));
  Model gathering;
  EXPECT_TRUE(Refused(Load(ModelMessage(zeros + NodeField("Add", {"zeros", "n"}, "far") +
                                        NodeField("Gather", {"n", "far"}, "y") + OutputField("y")),
                           gathering),
                      Code::kInvalidModel, "out of range"));
}

TEST(HostileModel, ALargeConstantThatIsNotFoldedWithIsCheckedByEachRun) {
  const std::string graph = InputField("x", kInt64, {"1"}) + InitializerField("zeros", Int64s(Dims(20000))) +
                            NodeField("Div", {"x", "zeros"}, "y") + OutputField("y");
  Model model;
  ASSERT_TRUE(Ok(Load(ModelMessage(graph), model)));
  FakeHost host;
  EXPECT_TRUE(Refused(RunOn(host, model, {Int64s({1})}), Code::kInvalidArgument, "division by zero"));
}

TEST(HostileModel, AnOverlongSymbolIsAnUnknownDim) {
  const Shape shape = {std::string(kMaxSymbolBytes, 'n'), std::string(kMaxSymbolBytes + 1, 'n')};
  Model model;
  ASSERT_TRUE(Ok(Load(ModelMessage(OutputField("x", kFloat32, shape) + FloatInput(shape)), model)));
  EXPECT_EQ(model.graph().outputs[0].layout.dims, (Dims{SymbolicDim(1), kUnknownDim}));
}

TEST(HostileModel, ARunThatRunsOutOfMemoryMidwayLeavesItsOutputAlone) {
  // Only the third input needs room of its own, because it is computed and then broadcast.
  Model model;
  model.options.max_bytes = 4000;
  ASSERT_TRUE(Ok(Load(
      ModelMessage(FloatInput({"2", "1000", "2"}) + InputField("z", kFloat32, {"2", "1000", "1"}) +
                   NodeField("Neg", {"z"}, "n") + NodeField("Max", {"x", "x", "n"}, "y") + OutputField("y")),
      model)));
  FakeHost host(Home::kResident);
  const std::vector<Array> feeds = {{kFloat32, {2, 1000, 2}, Bytes(16000)},
                                    {kFloat32, {2, 1000, 1}, Bytes(8000)}};
  EXPECT_TRUE(Refused(RunOn(host, model, feeds, {.has_every_output = true}), Code::kOutOfMemory, "maxBytes"));
  EXPECT_TRUE(host.results_untouched());
}

TEST(HostileModel, ARunThatRunsOutOfMemoryLeavesItsOutputUntouched) {
  Model model;
  model.options.max_bytes = 6000;
  ASSERT_TRUE(Ok(Load(
      ModelMessage(FloatInput({"1", "300"}) + InitializerField("rows", Int64s({0, 0, 0, 0, 0, 0, 0, 0})) +
                   NodeField("Neg", {"x"}, "n") + NodeField("Gather", {"n", "rows"}, "y") + OutputField("y")),
      model)));
  FakeHost host(Home::kUsed);
  const std::vector<Array> feeds = {{kFloat32, {1, 300}, Bytes(1200)}};
  EXPECT_TRUE(Refused(RunOn(host, model, feeds, {.has_every_output = true}), Code::kOutOfMemory, "maxBytes"));
  EXPECT_EQ(host.results().size(), 1);
  EXPECT_TRUE(host.results_untouched());
}

}  // namespace
}  // namespace scanpad::test
