// The rules that rules.cc lists. ApplyRule sets the type of the first output before it calls one.
#pragma once

#include "graph/analysis/shapes/query.h"

namespace scanpad::shapes {

// spatial.cc: tensors of [batch, channels, spatial axes...].
void Convolve(Query& query);
void ConvolveQuantized(Query& query);
void ConvolveTransposed(Query& query);
void Pool(Query& query);
void PoolGlobally(Query& query);
void Unpool(Query& query);
void Resize(Query& query);
void DepthToSpace(Query& query);
void SpaceToDepth(Query& query);
void GridSample(Query& query);
void AffineGrid(Query& query);
void RoiAlign(Query& query);
void Col2Im(Query& query);

// products.cc: sums of products.
void MatMul(Query& query);
void MatMulQuantized(Query& query);
void Gemm(Query& query);
void Einsum(Query& query);
void Recurrent(Query& query);
void Attention(Query& query);
void Dft(Query& query);
void Stft(Query& query);

// axes.cc: operators that remove, split or index axes.
void Reduce(Query& query);
void FindExtreme(Query& query);
void TopK(Query& query);
void Split(Query& query);
void Tile(Query& query);
void GatherNd(Query& query);
void OneHot(Query& query);
void Compress(Query& query);

// values.cc: after a rule, sets the elements of its outputs if they are few and follow exactly.
void FollowValues(std::string_view op_type, Query& query);

}  // namespace scanpad::shapes
