#include "fuzz/mutate.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <set>

#include "fuzz/propose.h"
#include "onnx/decode.h"
#include "onnx/wire.h"
#include "support/messages.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's own mutations, which follow comparisons
extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

namespace scanpad::test {
namespace {

using enum Message;

struct Child {
  Message parent;
  uint32_t field;
  Message message;
};

constexpr auto kChildren = std::to_array<Child>({
    {kModel, 7, kGraph},      {kModel, 8, kPlain},         {kGraph, 1, kNode},
    {kGraph, 5, kTensor},     {kGraph, 11, kValueInfo},    {kGraph, 12, kValueInfo},
    {kGraph, 13, kValueInfo}, {kGraph, 15, kSparseTensor}, {kNode, 5, kAttribute},
    {kAttribute, 5, kTensor}, {kAttribute, 6, kGraph},     {kAttribute, 22, kSparseTensor},
    {kTensor, 13, kPlain},    {kSparseTensor, 1, kTensor}, {kSparseTensor, 2, kTensor},
    {kValueInfo, 2, kType},   {kType, 1, kTensorType},     {kTensorType, 2, kShape},
    {kShape, 1, kPlain},      {kModel, 25, kFunction},     {kFunction, 7, kNode},
    {kFunction, 9, kPlain},   {kFunction, 11, kAttribute},
});

Message ChildOf(Message parent, uint32_t field) {
  const auto* const found = std::ranges::find_if(
      kChildren, [=](const Child& child) { return child.parent == parent && child.field == field; });
  return found == kChildren.end() ? kNone : found->message;
}

struct Field {
  uint32_t number;
  WireType type;
  // The whole field, with its tag.
  std::string encoded;
};

// The fields up to the first fault. WireReader does not tell where a field ends, so this finds that.
std::vector<Field> Split(std::string_view message) {
  std::vector<Field> fields;
  size_t at = 0;
  const auto skip_varint = [&] {
    while (static_cast<uint8_t>(message[at++]) >= 0x80) {
    }
  };
  for (WireReader reader(message); reader.Next();) {
    const size_t start = at;
    const auto type = static_cast<WireType>(message[at] & 7);
    skip_varint();
    if (type == WireType::kVarint || type == WireType::kBytes) skip_varint();
    if (type == WireType::kBytes) at += reader.Bytes().size();
    if (type == WireType::kFixed32 || type == WireType::kFixed64) at += type == WireType::kFixed32 ? 4 : 8;
    fields.push_back({reader.field(), type, std::string(message.substr(start, at - start))});
  }
  return fields;
}

class Mutator {
 public:
  explicit Mutator(Random& random) : random_(random) {}

  std::string Change(Message message, std::string_view bytes) {
    std::vector<Field> fields = Split(bytes);
    if (message == kTensor && random_.OneIn(6)) return Restore(fields);
    if (fields.empty() || random_.OneIn(16)) return std::string(bytes) + NewField();
    // The longer of two, since most of a model is in its graph.
    Field& field = *std::max(&random_.Among(fields), &random_.Among(fields),
                             [](Field* a, Field* b) { return a->encoded.size() < b->encoded.size(); });
    switch (random_.Below(20)) {
      case 0: field.encoded.clear(); break;
      case 1: field.encoded += random_.Among(fields).encoded; break;
      case 2: std::swap(field, random_.Among(fields)); break;
      default: field.encoded = ChangeValue(ChildOf(message, field.number), field);
    }
    std::string joined;
    for (const Field& each : fields) joined += each.encoded;
    return joined;
  }

 private:
  std::string NewField() {
    const auto number = static_cast<uint32_t>(random_.Between(1, 22));
    return random_.OneIn(2) ? IntField(number, ProposeInteger(random_)) : BytesField(number, "");
  }

  // Another tensor of the same name.
  std::string Restore(const std::vector<Field>& fields) {
    std::string message = ProposeTensorMessage(random_);
    for (const Field& field : fields) {
      if (field.number == 8) message += field.encoded;
    }
    return message;
  }

  std::string ChangeValue(Message child, const Field& field) {
    WireReader reader(field.encoded);
    reader.Next();
    if (field.type == WireType::kVarint)
      return IntField(field.number, random_.OneIn(4) ? random_.Between(1, 28) : ProposeInteger(random_));
    if (field.type != WireType::kBytes) {
      std::string flipped = field.encoded;
      flipped[flipped.size() - 1 - random_.Below(4)] = static_cast<char>(random_.Bits());
      return flipped;
    }
    const std::string_view bytes = reader.Bytes();
    return BytesField(field.number, child != kNone ? Change(child, bytes) : ChangeText(std::string(bytes)));
  }

  // A name, or the elements of a tensor.
  std::string ChangeText(std::string text) {
    if (!text.empty() && text.size() % sizeof(int64_t) == 0 && !random_.OneIn(4)) {
      const int64_t number = ProposeInteger(random_);
      std::memcpy(&text[random_.Below(text.size() / sizeof(number)) * sizeof(number)], &number,
                  sizeof(number));
      return text;
    }
    if (random_.OneIn(3)) return ProposeWord(random_);
    const size_t size = text.size();
    text.resize(size + (size == 0 || random_.OneIn(2) ? 8 : 0));
    text.resize(LLVMFuzzerMutate(reinterpret_cast<uint8_t*>(text.data()), size, text.size()));
    return text;
  }

  Random& random_;
};

// A model with one more node. Its earlier outputs are dropped unless `keeps_outputs`.
std::string Grow(std::string_view model, bool keeps_outputs, Random& random) {
  std::string graph;
  std::string others;
  for (const Field& field : Split(model)) {
    WireReader reader(field.encoded);
    if (field.number != 7 || field.type != WireType::kBytes || !reader.Next()) {
      others += field.encoded;
      continue;
    }
    for (const Field& part : Split(reader.Bytes())) {
      if (keeps_outputs || part.number != 12) graph += part.encoded;
    }
  }
  return others + BytesField(7, graph + ProposeNode(model, random));
}

// A function of just that node, each of whose attributes refers to that of the call.
std::string FunctionOf(const NodeProto& node, const std::string& name) {
  std::string function = BytesField(1, name) + BytesField(10, "local");
  std::string inner;
  for (const Field& field : Split(node.message)) {
    if (field.number != 5) inner += field.encoded;
  }
  for (const AttributeProto& attribute : node.attributes)
    inner += BytesField(5, BytesField(1, attribute.name) + BytesField(21, attribute.name));
  std::set<std::string_view> seen;
  for (const std::string_view input : node.inputs)
    function += BytesField(4, seen.insert(input).second ? input : "");
  for (const std::string_view output : node.outputs) function += BytesField(5, output);
  return function + BytesField(7, inner);
}

// The same model, with some of its nodes moved into functions.
std::string Outline(std::string_view model, Random& random) {
  std::string changed;
  for (const Field& field : Split(model)) {
    WireReader reader(field.encoded);
    if (field.number != 7 || field.type != WireType::kBytes || !reader.Next()) {
      changed += field.encoded;
      continue;
    }
    std::string graph;
    for (const Field& part : Split(reader.Bytes())) {
      WireReader inner(part.encoded);
      NodeProto node;
      if (part.number != 1 || !random.OneIn(3) || !inner.Next() || !DecodeNode(inner.Bytes(), node).ok()) {
        graph += part.encoded;
        continue;
      }
      const std::string name = "F" + std::to_string(random.Below(1000));
      changed += BytesField(25, FunctionOf(node, name));
      graph += BytesField(1, std::string(node.message) + BytesField(4, name) + BytesField(7, "local"));
    }
    changed += BytesField(7, graph);
  }
  return changed;
}

std::string ChangeModel(std::string_view model, Random& random) {
  if (random.OneIn(20)) return Outline(model, random);
  if (random.OneIn(100)) return Grow(ModelMessage("", random.Between(9, 27)), false, random);
  if (random.OneIn(3)) return Grow(model, random.OneIn(3), random);
  if (!random.OneIn(6)) return Mutator(random).Change(kModel, model);
  std::string changed = IntField(kChoicesField, random.Between(0, 1 << 20));
  for (const Field& field : Split(model)) {
    if (field.number != kChoicesField) changed += field.encoded;
  }
  return changed;
}

}  // namespace

size_t Mutate(Message message, uint8_t* data, size_t size, size_t max_size, unsigned seed) {
  Random random(seed);
  if (random.OneIn(message == kModel ? 10 : 2)) return LLVMFuzzerMutate(data, size, max_size);
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  const std::string changed =
      message == kModel ? ChangeModel(input, random) : Mutator(random).Change(message, input);
  if (changed.size() > max_size) return LLVMFuzzerMutate(data, size, max_size);
  std::ranges::copy(changed, data);
  return changed.size();
}

}  // namespace scanpad::test
