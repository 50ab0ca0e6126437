#include "graph/analysis/shapes/rules.h"

#include <initializer_list>

#include "core/operands.h"
#include "graph/analysis/shapes/families.h"

namespace scanpad {
namespace {

using namespace shapes;  // NOLINT(google-build-using-namespace): the table below names little else
using enum DType;

void SameAsInput(Query& query) { query.SetResultDims(query.DimsOf(0)); }
void SameAsSecondInput(Query& query) { query.SetResultDims(query.DimsOf(1)); }

void BroadcastInputs(Query& query) {
  // Before opset 7, an operator could only stretch the second input to the first.
  if (query.Int("broadcast", 0) != 0) return SameAsInput(query);
  for (size_t i = 0; i < query.inputs().size(); ++i) {
    if (!Broadcast(query.DimsOf(i), query.Out(0)).ok()) query.ReportMismatch();
  }
}

// The specification only stretches the slope to the input. onnxruntime also stretches the input to
// the slope, so [2, 1] with a slope of [3] gives [2, 3].
void PRelu(Query& query) {
  constexpr int64_t kFirstBroadcastingOpset = 7;
  query.SetResultDims(query.DimsOf(0));
  if (query.opset() >= kFirstBroadcastingOpset && !Broadcast(query.DimsOf(1), query.Out(0)).ok())
    query.GiveUp();
}

void Dropout(Query& query) {
  SameAsInput(query);
  query.CopyResultDims(1, query.opset() >= 10 ? kBool : kUnknown);
}

// The further outputs are the mean and the inverse deviation.
void NormaliseLayer(Query& query) {
  Dims dims = query.DimsOf(0);
  query.SetResultDims(dims);
  const int64_t axis = query.Int("axis", -1);
  for (int64_t each = axis; each < (axis < 0 ? 0 : std::ssize(dims)) && each >= -std::ssize(dims); ++each)
    query.At(dims, each) = 1;
  for (const size_t output : {1, 2}) {
    query.Out(output).type = TypeOfCode(query.Int("stash_type", 1));
    query.Out(output).SetDims(dims);
  }
}

// The further outputs are the running mean and variance.
void NormaliseBatch(Query& query) {
  SameAsInput(query);
  for (const size_t output : {1, 2}) {
    query.Out(output).type = query.In(3).type;
    CopyShape(query.In(3), query.Out(output));
  }
}

// The specification gives the result the type of the scale, but runtimes give it the type of the input. So if
// the two differ, it is unknown.
void NormaliseRms(Query& query) {
  SameAsInput(query);
  if (query.In(0).type != query.In(1).type) query.Out(0).type = kUnknown;
}

void QuantizeDynamically(Query& query) {
  SameAsInput(query);
  query.Out(1).type = kFloat32;
  query.Out(2).type = kUint8;
  query.Out(1).ranked = query.Out(2).ranked = true;
}

void Quantize(Query& query) {
  SameAsInput(query);
  if (query.Has(2)) query.Out(0).type = query.In(2).type;
}

void NonZero(Query& query) {
  const int64_t rank = std::ssize(query.In(0).dims);
  query.SetResultDims({rank > 0 ? rank : kUnknownDim, kUnknownDim});
}

void NonMaxSuppression(Query& query) { query.SetResultDims({kUnknownDim, 3}); }
void Random(Query& query) { query.SetResultDims(query.Ints("shape")); }
void Sample(Query& query) { query.SetResultDims({query.Dim(0, 0), query.Int("sample_size", 1)}); }
void Window(Query& query) { query.SetResultDims({query.Scalar(0)}); }
void MelWeights(Query& query) { query.SetResultDims({Plus(Over(query.Scalar(1), 2), 1), query.Scalar(0)}); }

void Determinant(Query& query) {
  const Dims dims = query.DimsOf(0, 2);
  query.SetResultDims(DimsView(dims).first(dims.size() - 2));
}

// Where the first output's type comes from: the attribute named `attribute` if the node has it, or else
// `fixed` unless that is kUnknown, or else the type of input number `input`.
struct TypeRule {
  DType fixed = kUnknown;
  uint8_t input = 0;
  const char* attribute = nullptr;
};

struct Family {
  void (*rule)(Query&);
  TypeRule type;
  std::initializer_list<const char*> operators;
};

// Some operators of the registry are here too, for the types and old opsets that it lacks.
// clang-format off
constexpr std::initializer_list<Family> kFamilies = {
    {SameAsInput, {}, {"Abs", "Acos", "Acosh", "Asin", "Asinh", "Atan", "Atanh", "BitwiseNot", "Celu", "Cosh", "Elu",
                "Erf", "Gelu", "GroupNormalization", "HardSigmoid", "HardSwish", "Hardmax",
                "InstanceNormalization", "LRN", "LeakyRelu", "LogSoftmax", "LpNormalization",
                "MeanVarianceNormalization", "Mish", "Reciprocal", "Relu", "ReverseSequence",
                "RotaryEmbedding", "Round", "Scatter", "ScatterElements", "ScatterND", "Selu", "Shrink",
                "Sigmoid", "Sign", "Sinh", "Softmax", "Softplus", "Softsign", "Sqrt", "Swish", "Tan", "Tanh",
                "TensorScatter", "ThresholdedRelu", "Trilu"}},
    {SameAsInput, {kBool}, {"IsInf", "IsNaN", "RegexFullMatch"}},
    {SameAsInput, {kUnknown, 0, "dtype"}, {"Bernoulli", "EyeLike", "RandomNormalLike", "RandomUniformLike"}},
    {SameAsInput, {kUnknown, 1, "to"}, {"BitCast", "Cast", "CastLike"}},
    {SameAsInput, {kUnknown, 1, "output_dtype"}, {"DequantizeLinear"}},
    {Quantize, {kUint8, 0, "output_dtype"}, {"QuantizeLinear"}},
    {QuantizeDynamically, {kUint8}, {"DynamicQuantizeLinear"}},
    {PRelu, {}, {"PRelu"}},
    {Dropout, {}, {"Dropout"}},
    {NormaliseBatch, {}, {"BatchNormalization"}},
    {NormaliseLayer, {}, {"LayerNormalization"}},
    {NormaliseRms, {}, {"RMSNormalization"}},
    {BroadcastInputs, {}, {"Add", "BitShift", "BitwiseAnd", "BitwiseOr", "BitwiseXor", "Div", "Max", "Mean", "Min",
                           "Mul", "Pow", "StringConcat", "Sub", "Sum"}},
    {BroadcastInputs, {kBool}, {"Equal", "Xor"}},

    {Convolve, {}, {"Conv", "DeformConv"}},
    {Convolve, {kInt32}, {"ConvInteger"}},
    {ConvolveQuantized, {kUnknown, 7}, {"QLinearConv"}},
    {ConvolveTransposed, {}, {"ConvTranspose"}},
    {Pool, {}, {"AveragePool", "LpPool", "MaxPool"}},
    {PoolGlobally, {}, {"GlobalAveragePool", "GlobalLpPool", "GlobalMaxPool"}},
    {Unpool, {}, {"MaxUnpool"}},
    {Resize, {}, {"Resize", "Upsample"}},
    {DepthToSpace, {}, {"DepthToSpace"}},
    {SpaceToDepth, {}, {"SpaceToDepth"}},
    {GridSample, {}, {"GridSample"}},
    {AffineGrid, {}, {"AffineGrid"}},
    {RoiAlign, {}, {"MaxRoiPool", "RoiAlign"}},
    {Col2Im, {}, {"Col2Im"}},

    {MatMul, {}, {"MatMul"}},
    {MatMul, {kInt32}, {"MatMulInteger"}},
    {MatMulQuantized, {kUnknown, 7}, {"QLinearMatMul"}},
    {Gemm, {}, {"Gemm"}},
    {Einsum, {}, {"Einsum"}},
    {Recurrent, {}, {"GRU", "LSTM", "RNN"}},
    {Attention, {}, {"Attention"}},
    {Dft, {}, {"DFT"}},
    {Stft, {}, {"STFT"}},
    {Determinant, {}, {"Det"}},

    {Reduce, {}, {"ReduceL1", "ReduceL2", "ReduceLogSum", "ReduceLogSumExp", "ReduceMean", "ReduceMin",
                  "ReduceProd", "ReduceSumSquare"}},
    {FindExtreme, {kInt64}, {"ArgMax", "ArgMin"}},
    {TopK, {}, {"TopK"}},
    {Split, {}, {"Split"}},
    {Tile, {}, {"Tile"}},
    {SameAsSecondInput, {}, {"GatherElements"}},
    {GatherNd, {}, {"GatherND"}},
    {OneHot, {kUnknown, 2}, {"OneHot"}},
    {Compress, {}, {"Compress"}},
    {NonZero, {kInt64}, {"NonZero"}},
    {NonMaxSuppression, {kInt64}, {"NonMaxSuppression"}},

    {Random, {kFloat32, 0, "dtype"}, {"RandomNormal", "RandomUniform"}},
    {Sample, {kInt32, 0, "dtype"}, {"Multinomial"}},
    {Window, {kFloat32, 0, "output_datatype"}, {"BlackmanWindow", "HammingWindow", "HannWindow"}},
    {MelWeights, {kFloat32, 0, "output_datatype"}, {"MelWeightMatrix"}},
};
// clang-format on

const Family* FamilyOf(std::string_view op_type) {
  for (const Family& family : kFamilies) {
    for (const char* name : family.operators) {
      if (op_type.starts_with(name[0]) && op_type == name) return &family;
    }
  }
  return nullptr;
}

}  // namespace

bool HasRule(std::string_view op_type) { return FamilyOf(op_type) != nullptr; }

void ApplyRule(std::string_view op_type, Query& query) {
  const Family* const family = FamilyOf(op_type);
  if (family == nullptr) return;
  const TypeRule& type = family->type;
  const int64_t code = type.attribute != nullptr ? query.Int(type.attribute, 0) : 0;
  const DType fallback = type.fixed != kUnknown ? type.fixed : query.In(type.input).type;
  query.Out(0).type = code != 0 ? TypeOfCode(code) : fallback;
  family->rule(query);
  FollowValues(op_type, query);
}

}  // namespace scanpad
