// Seeded random choices, so that a failing case can be run again.

/** Set SCANPAD_SEED to give every property test other cases. */
export const SEED = process.env.SCANPAD_SEED ?? "1";

/** A stream of choices that depends on nothing but SEED and `name`, a number or a string. */
export function seeded(name) {
  let state = 0;
  for (const character of `${SEED}/${name}`) state = mix(state + character.codePointAt(0));

  const bits = () => {
    state = (state + 0x9e3779b9) | 0;
    return mix(state);
  };
  const fraction = () => bits() / 2 ** 32;
  const int = (low, high) => low + Math.floor(fraction() * (high - low + 1));
  const list = (length, make) => Array.from({ length }, (_, index) => make(index));

  return {
    /** 32 random bits, unsigned. */
    bits,
    /** In [0, 1). */
    fraction,
    /** From `low` to `high`, both included. */
    int,
    list,
    chance: (probability) => fraction() < probability,
    pick: (items) => items[int(0, items.length - 1)],
    /** `count` different numbers below `limit`, in random order. */
    distinct(limit, count = limit) {
      const left = list(limit, (index) => index);
      return list(count, () => left.splice(int(0, left.length - 1), 1)[0]);
    },
  };
}

/** Spreads every bit of a 32-bit integer over all the others. */
function mix(integer) {
  const first = Math.imul(integer ^ (integer >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return (second ^ (second >>> 16)) >>> 0;
}
