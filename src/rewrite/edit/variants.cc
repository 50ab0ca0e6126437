#include "rewrite/edit/variants.h"

#include "onnx/encode.h"

namespace scanpad::rewrite {

Variants::Variants(const ModelProto& model) : model_(model), bodies_(model.functions.size()) {
  for (const FunctionProto& function : model.functions) taken_names_.emplace(function.name);
}

bool Variants::Add(const FunctionProto& function, Edits& edits, std::string& name) {
  Bodies& bodies = bodies_[static_cast<size_t>(&function - model_.functions.data())];
  const auto [entry, is_new] = bodies.names.emplace(edits.Signature(function.message), function.name);
  if (is_new && bodies.names.size() > 1) {
    do {
      entry->second = Format("{}_{}", function.name, ++bodies.last_suffix);
    } while (!taken_names_.insert(entry->second).second);
    edits.Replace(function.name, BytesField(field::kFunctionName, entry->second));
    added_bytes_ += function.message.size();
  }
  if (is_new) {
    Spliced body;
    edits.Apply(function.message, body);
    bodies.fields += BytesField(field::kModelFunction, body.Joined());
  }
  name = entry->second;
  return is_new;
}

void Variants::Write(Edits& model_edits) {
  for (size_t i = 0; i < bodies_.size(); ++i) {
    if (!bodies_[i].fields.empty())
      model_edits.Replace(model_.functions[i].message, std::move(bodies_[i].fields));
  }
}

}  // namespace scanpad::rewrite
