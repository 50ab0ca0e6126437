// Rules for sums of products: matrices, recurrent layers, attention and Fourier transforms.
#include <array>

#include "core/limits.h"
#include "core/operands.h"
#include "graph/analysis/shapes/families.h"

namespace scanpad::shapes {
namespace {

void MultiplyBy(Query& query, size_t second) {
  const Dims left = query.DimsOf(0, 1);
  const Dims right = query.DimsOf(second, 1);
  Tensor& result = query.Out(0);
  for (const DimsView dims : {DimsView(left), DimsView(right)}) {
    if (!Broadcast(dims.first(dims.size() > 2 ? dims.size() - 2 : 0), result).ok()) query.ReportMismatch();
  }
  query.RequireEqual(left.back(), right[right.size() > 1 ? right.size() - 2 : 0]);
  if (left.size() > 1) result.dims.push_back(left[left.size() - 2]);
  if (right.size() > 1) result.dims.push_back(right.back());
}

// What the inputs of an Einsum say of its letters and of its ellipsis, which is kept as one '.'.
class Subscripts {
 public:
  // The letters of the next term, which is removed from `text`.
  static std::string TakeTerm(std::string_view& text) {
    std::string term;
    for (; !text.empty() && text[0] != ',' && text[0] != '-'; text.remove_prefix(1)) {
      const char letter = static_cast<char>(text[0] & 127);
      if (letter != ' ' && (letter != '.' || !term.ends_with('.'))) term += letter;
    }
    return term;
  }

  // False if the term does not fit the dims.
  bool Learn(std::string_view term, DimsView dims) {
    if (term.size() > dims.size() + 1) return false;
    const size_t spanned = dims.size() + 1 - term.size();
    for (const char letter : term) {
      const size_t count = letter == '.' ? spanned : 1;
      if (count > dims.size() || !Broadcast(dims.first(count), letter_dims_[letter]).ok()) return false;
      dims = dims.subspan(count);
      uses_[letter] += uses_[letter] < 2 ? 1 : 0;
    }
    return dims.empty();
  }

  // Without "->", the result has the ellipsis and then the letters that occur once, in order.
  [[nodiscard]] std::string ImplicitResult() const {
    std::string term = ".";
    for (char letter = 'A'; letter <= 'z'; ++letter) {
      if (uses_[letter] == 1) term += letter;
    }
    return term;
  }

  [[nodiscard]] Dims DimsOf(std::string_view term) const {
    Dims dims;
    for (size_t i = 0; i < term.size() && dims.size() <= kMaxRank; ++i) {
      for (const int64_t dim : letter_dims_[term[i]].dims) dims.push_back(dim);
    }
    return dims;
  }

 private:
  std::array<Tensor, 128> letter_dims_;
  std::array<uint8_t, 128> uses_{};
};

int64_t Bins(int64_t length, bool one_sided) { return one_sided ? Plus(Over(length, 2), 1) : length; }

}  // namespace

void MatMul(Query& query) { MultiplyBy(query, 1); }
void MatMulQuantized(Query& query) { MultiplyBy(query, 3); }

void Gemm(Query& query) {
  // Before opset 7, some exporters relied on Gemm to flatten its first input.
  if (query.opset() >= 7) {
    query.RequireRank(0, 2);
    query.RequireEqual(query.Dim(0, query.Int("transA", 0) != 0 ? 0 : 1),
                       query.Dim(1, query.Int("transB", 0) != 0 ? 1 : 0));
  }
  query.SetResultDims(
      {query.Dim(0, query.Int("transA", 0) != 0 ? 1 : 0), query.Dim(1, query.Int("transB", 0) != 0 ? 0 : 1)});
}

void Einsum(Query& query) {
  std::string_view text = query.Text("equation");
  Subscripts subscripts;
  for (size_t i = 0; i < query.inputs().size(); ++i) {
    if (i > 0 && text.starts_with(',')) text.remove_prefix(1);
    if (!subscripts.Learn(Subscripts::TakeTerm(text), query.DimsOf(i))) return;
  }
  const bool is_explicit = text.starts_with("->");
  if (is_explicit) text.remove_prefix(2);
  const std::string result = is_explicit ? Subscripts::TakeTerm(text) : subscripts.ImplicitResult();
  if (text.empty()) query.SetResultDims(subscripts.DimsOf(result));
}

// The outputs are every state, the last state and, for an LSTM, the last cell.
void Recurrent(Query& query) {
  query.RequireRank(0, 3);
  query.RequireEqual(query.Dim(0, 2), query.Dim(1, 2));
  const int64_t directions = query.Text("direction") == "bidirectional" ? 2 : 1;
  const int64_t hidden = query.Int("hidden_size", query.Dim(2, 2));
  const bool batch_first = query.Int("layout", 0) != 0;
  const int64_t batch = query.Dim(0, batch_first ? 0 : 1);
  const int64_t steps = query.Dim(0, batch_first ? 1 : 0);
  query.SetResultDims({batch_first ? batch : directions, batch_first ? directions : batch, hidden});
  for (const size_t output : {1, 2}) query.CopyResultDims(output, query.In(0).type);
  Dims& dims = query.Out(0).dims;
  dims.insert(dims.begin() + (batch_first ? 1 : 0), steps);
}

// The inputs are [batch, heads, steps, size], or [batch, steps, heads * size]. The further outputs
// are the keys and values, each after those of the past.
void Attention(Query& query) {
  Dims dims = query.DimsOf(0, 3);
  const int64_t size = query.Dim(2, -1);
  dims.back() =
      dims.size() > 3 ? size : Times(Over(size, query.Int("kv_num_heads", 0)), query.Int("q_num_heads", 0));
  query.SetResultDims(dims);
  for (const size_t i : {1, 2}) {
    query.Out(i).type = query.In(i).type;
    if (query.In(i + 3).rank() != 4) continue;
    query.Out(i).SetDims(query.In(i + 3).dims);
    const int64_t past = query.Dim(i + 3, 2);
    query.Out(i).dims[2] = IsKnown(past) ? Plus(query.Dim(i, -2), past) : kUnknownDim;
  }
}

// The last axis has the real and imaginary parts.
void Dft(Query& query) {
  Dims dims = query.DimsOf(0, 2);
  int64_t& length =
      query.At(dims, query.Has(2) ? query.Scalar(2) : query.Int("axis", query.opset() >= 20 ? -2 : 1));
  const bool one_sided = query.Int("onesided", 0) != 0;
  const bool is_real = one_sided && query.Int("inverse", 0) != 0;
  if (is_real) length = Times(Plus(length, -1), 2);
  length = Bins(query.Has(1) ? query.Scalar(1) : length, one_sided && !is_real);
  dims.back() = is_real ? 1 : 2;
  query.SetResultDims(dims);
}

void Stft(Query& query) {
  const int64_t frame = query.Has(3) ? query.Scalar(3) : query.Dim(2, 0);
  const int64_t room = IsKnown(frame) ? Plus(query.Dim(0, 1), -frame) : kUnknownDim;
  query.SetResultDims(
      {query.Dim(0, 0), Plus(Over(room, query.Scalar(1)), 1), Bins(frame, query.Int("onesided", 1) != 0), 2});
}

}  // namespace scanpad::shapes
