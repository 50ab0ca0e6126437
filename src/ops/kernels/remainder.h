// The remainder of a division of floats.
#pragma once

namespace scanpad {

// The result of C's fmod, in a few steps for any operands. The C library takes a step for each bit
// between the two exponents, which is 2,000 steps for 1e308 by 1e-300.
double FloatRemainder(double dividend, double divisor);

}  // namespace scanpad
