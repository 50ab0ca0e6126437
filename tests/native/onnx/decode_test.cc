// The wire reader, and the forms in which a tensor is stored.
#include "onnx/decode.h"

#include "onnx/external_data.h"
#include "onnx/tensor_data.h"
#include "onnx/wire.h"
#include "support/expect.h"
#include "support/messages.h"

namespace scanpad::test {
namespace {

using enum DType;
using namespace std::string_literals;

TEST(WireReader, ReadsEachWireTypeAndSkipsWhatIsNotAsked) {
  const std::string message =
      "\x08\x96\x01"s + "\x11skipped!" + "\x1D\x01\x00\x00\x80"s + "\xFA\x01\x02hi" + IntField(2, -2);
  WireReader reader(message);
  uint64_t bits = 0;
  ASSERT_TRUE(reader.Next());
  EXPECT_EQ(reader.Int(), 150);
  ASSERT_TRUE(reader.Next() && reader.Next() && reader.NextNumber(WireType::kFixed32, bits));
  EXPECT_EQ(bits, 0x80000001);
  ASSERT_TRUE(reader.Next());
  EXPECT_EQ(reader.field(), 31);
  EXPECT_EQ(reader.Bytes(), "hi");
  ASSERT_TRUE(reader.Next());
  EXPECT_EQ(reader.Int(), -2);
  EXPECT_FALSE(reader.Next());
  EXPECT_TRUE(Ok(reader.status("message")));
}

TEST(WireReader, RefusesWhatIsCutShortOrMalformed) {
  struct Row {
    const char* name;
    std::string message;
    const char* words;
  };
  const std::vector<Row> rows = {
      {"a tag alone", "\x08", "truncated"},
      {"half a varint", "\x08\x80", "truncated"},
      {"half a fixed32", "\x0D\x01\x02", "truncated"},
      {"half a fixed64", "\x09\x01\x02\x03\x04", "truncated"},
      {"a length past the end", "\x0A\x03hi", "truncated"},
      {"a length that wraps 32 bits", "\x0A" + Varint((uint64_t{1} << 32) + 2) + "hi", "truncated"},
      {"a length that wraps 64 bits", "\x0A" + Varint(UINT64_MAX) + "hi", "truncated"},
      {"a varint of 11 bytes", "\x08" + std::string(10, '\x80') + "\x01", "malformed"},
      {"field 0", "\x00\x01"s, "malformed"},
      {"a field number past 29 bits", Varint((uint64_t{1} << 35) + 8) + "\x01", "malformed"},
      {"wire type 7", "\x0F", "malformed"},
  };
  for (const Row& row : rows) {
    WireReader reader(row.message);
    EXPECT_FALSE(reader.Next()) << row.name;
    EXPECT_TRUE(Refused(reader.status("message"), Code::kInvalidModel, row.words)) << row.name;
  }
}

TEST(WireReader, StopsOnceAFieldIsReadAsTheWrongType) {
  const std::string message = IntField(1, 5) + IntField(2, 6);
  WireReader reader(message);
  ASSERT_TRUE(reader.Next());
  EXPECT_EQ(reader.Bytes(), "");
  EXPECT_FALSE(reader.Next());
  EXPECT_TRUE(Refused(reader.status("message"), Code::kInvalidModel, "field 1"));
}

// A tensor as the library holds it, with a byte for each packed element.
struct Decoded {
  Status status;
  Bytes bytes;
  StringPool strings = {""};
};

Decoded Read(const Status& decoded, const TensorProto& proto) {
  Decoded result;
  Tensor tensor;
  result.status = decoded.In("decoding");
  if (result.status.ok()) result.status = ReadLayout(proto, tensor);
  if (result.status.ok()) result.status = ReadElements(proto, result.strings, tensor);
  if (result.status.ok()) result.bytes.assign(tensor.data(), tensor.data() + tensor.bytes());
  return result;
}

Decoded ReadTensor(const std::string& message) {
  TensorProto proto;
  return Read(DecodeTensor(message, proto), proto);
}

template <class T>
Bytes BytesOf(std::initializer_list<T> elements) {
  return Reinterpret<uint8_t>(std::vector<T>(elements));
}

TEST(TensorStorage, EveryFormGivesItsElements) {
  struct Row {
    const char* name;
    DType type;
    Dims dims;
    std::string fields;
    Bytes want;
  };
  const std::string one_and_a_half = "\0\0\0\0\0\0\xF8\x3F"s;
  const std::vector<Row> rows = {
      {"raw_data", kUint16, {2}, BytesField(9, "\x01\x02\x03\x04"), BytesOf<uint16_t>({0x201, 0x403})},
      {"raw_data before a typed field", kUint8, {1}, IntField(5, 9) + BytesField(9, "\x07"), {7}},
      {"a scalar", kFloat32, {}, FloatField(4, 2.5), BytesOf({2.5F})},
      {"no elements", kInt64, {3, 0}, "", {}},
      {"packed floats", kFloat32, {2}, BytesField(4, "\0\0\x80\x3F\0\0\0\xC0"s), BytesOf({1.0F, -2.0F})},
      {"complex64", kComplex64, {1}, FloatField(4, 1) + FloatField(4, 2), BytesOf({1.0F, 2.0F})},
      {"double_data", kFloat64, {1}, BytesField(10, one_and_a_half), BytesOf({1.5})},
      {"complex128", kComplex128, {}, BytesField(10, one_and_a_half + one_and_a_half), BytesOf({1.5, 1.5})},
      {"runs that are packed and not",
       kInt64,
       {4},
       IntField(7, INT64_MIN) + BytesField(7, "\x01\x02") + BytesField(7, "") + IntField(7, -1),
       BytesOf<int64_t>({INT64_MIN, 1, 2, -1})},
      {"uint32 in uint64_data", kUint32, {1}, IntField(11, UINT32_MAX), BytesOf({UINT32_MAX})},
      {"uint64", kUint64, {1}, IntField(11, -1), BytesOf({UINT64_MAX})},
      {"negative int8", kInt8, {2}, IntField(5, -128) + IntField(5, 127), {0x80, 0x7F}},
      {"float16 as its bits", kFloat16, {1}, IntField(5, 0xFC00), BytesOf<uint16_t>({0xFC00})},
      {"4 bits, a byte to an entry", kInt4, {3}, IntField(5, 0xF1) + IntField(5, 0x07), {1, 15, 7}},
      {"2 bits in raw_data", kUint2, {5}, BytesField(9, "\xE4\x02"), {0, 1, 2, 3, 2}},
      {"an unknown field", kBool, {1}, BytesField(99, "x") + IntField(5, 1), {1}},
  };
  for (const Row& row : rows) {
    const std::string header = TensorHeader("t", row.type, row.dims);
    for (const std::string& message : {header + row.fields, row.fields + header}) {
      const Decoded decoded = ReadTensor(message);
      EXPECT_TRUE(Ok(decoded.status)) << row.name;
      EXPECT_EQ(decoded.bytes, row.want) << row.name;
    }
  }
}

TEST(TensorStorage, StringsBecomeIdsInThePool) {
  const Decoded decoded = ReadTensor(TensorHeader("t", kString, {3}) + BytesField(6, "a") +
                                     BytesField(6, "") + BytesField(6, "b\0c"s));
  std::vector<std::string> strings;
  for (const uint32_t id : Reinterpret<uint32_t>(decoded.bytes)) strings.push_back(decoded.strings.at(id));
  EXPECT_EQ(strings, (std::vector<std::string>{"a", "", "b\0c"s}));
}

TEST(TensorStorage, RefusesWhatDoesNotAddUp) {
  struct Row {
    std::string message;
    Code code;
    const char* words;
  };
  const std::string two_floats = TensorHeader("t", kFloat32, {2});
  const std::vector<Row> rows = {
      {two_floats + BytesField(9, "1234567"), Code::kInvalidModel, "raw_data has 7"},
      {two_floats + FloatField(4, 1), Code::kInvalidModel, "there are 1"},
      {two_floats + BytesField(4, "123456789abc"), Code::kInvalidModel, "there are 3"},
      {two_floats + BytesField(4, "123456789"), Code::kInvalidModel, "middle of a field"},
      {two_floats + IntField(4, 1) + IntField(4, 2), Code::kInvalidModel, "malformed"},
      {two_floats + ExternalFields("w.bin"), Code::kUnsupported, "external"},
      {two_floats + IntField(2, 99), Code::kUnsupported, "element type 99"},
      {TensorHeader("t", kFloat32, {-1}), Code::kInvalidModel, "negative"},
      {TensorHeader("t", kFloat32, {1 << 30}), Code::kOutOfMemory, "4 GiB"},
      {TensorHeader("t", kUint8, {int64_t{1} << 32, int64_t{1} << 32}), Code::kOutOfMemory, "4 GiB"},
      {TensorHeader("t", kUint8, Dims(33, 1)), Code::kUnsupported, "rank 33"},
  };
  for (const Row& row : rows)
    EXPECT_TRUE(Refused(ReadTensor(row.message).status, row.code, row.words)) << row.words;
}

// Two values in a tensor of dims [2, 3].
Decoded ReadSparse(const Dims& index_dims, const Dims& indices) {
  const std::string sparse = BytesField(1, TensorMessage("t", {kUint8, {2}, {7, 9}})) +
                             BytesField(2, TensorMessage("", MakeArray(kInt64, index_dims, indices))) +
                             IntField(3, 2) + IntField(3, 3);
  const std::string file = ModelMessage(BytesField(15, sparse));
  ModelProto model;
  const Status decoded = DecodeModel(file, model);
  return Read(decoded, model.graph.initializers.at(0));
}

TEST(TensorStorage, SparseTensorsBecomeDense) {
  EXPECT_EQ(ReadSparse({2}, {1, 5}).bytes, (Bytes{0, 7, 0, 0, 0, 9}));
  EXPECT_EQ(ReadSparse({2, 2}, {0, 1, 1, 2}).bytes, (Bytes{0, 7, 0, 0, 0, 9}));
  EXPECT_TRUE(Refused(ReadSparse({2}, {1, 6}).status, Code::kInvalidModel, "outside"));
  EXPECT_TRUE(Refused(ReadSparse({2, 2}, {0, 3, 1, 2}).status, Code::kInvalidModel, "outside"));
  EXPECT_TRUE(Refused(ReadSparse({2}, {4, 4}).status, Code::kInvalidModel, "ascend"));
  EXPECT_TRUE(Refused(ReadSparse({3}, {0, 1, 2}).status, Code::kInvalidModel, "indices"));
}

Status ReadRange(const std::string& location, const std::string& key = "offset",
                 const std::string& text = "0") {
  const std::string message = TensorHeader("t", kFloat32, {2}) + ExternalFields(location) +
                              BytesField(13, BytesField(1, key) + BytesField(2, text));
  TensorProto proto;
  Tensor tensor;
  ExternalRange range;
  SCANPAD_TRY(DecodeTensor(message, proto));
  SCANPAD_TRY(ReadLayout(proto, tensor));
  return ReadExternalRange(proto, tensor, range);
}

TEST(ExternalData, StaysInsideTheFolder) {
  for (const char* location : {"w.bin", "./data/w.bin", "a/../w.bin", "..w", "layer:0"})
    EXPECT_TRUE(Ok(ReadRange(location))) << location;
  for (const std::string& location :
       {"../w"s, "a/../../w"s, "..\\w"s, "/w"s, "\\w"s, "C:w"s, "file:///w"s, "a/.."s, "w\0"s})
    EXPECT_TRUE(Refused(ReadRange(location), Code::kInvalidModel, "outside")) << location;
}

TEST(ExternalData, SizesAreWholeNumbersThatMatch) {
  EXPECT_TRUE(Ok(ReadRange("w", "length", "8")));
  EXPECT_TRUE(Refused(ReadRange("w", "length", "12"), Code::kInvalidModel, "takes 8 bytes"));
  for (const char* text : {"", "-1", "1e3", "18446744073709551616"})
    EXPECT_TRUE(Refused(ReadRange("w", "offset", text), Code::kInvalidModel, "whole number")) << text;
}

}  // namespace
}  // namespace scanpad::test
