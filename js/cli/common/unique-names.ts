/** Hands out names that differ from each other, by adding `_2`, `_3` and so on. */
export class UniqueNames {
  /** For each name that is taken, the last suffix tried, so that many equal names take linear time. */
  readonly #taken = new Map<string, number>();
  readonly #keyOf: (name: string) => string;

  /** @param keyOf names with the same key count as equal */
  constructor(reserved: readonly string[], keyOf = (name: string) => name) {
    this.#keyOf = keyOf;
    for (const name of reserved) this.#taken.set(keyOf(name), 1);
  }

  claim(wanted: string): string {
    let suffix = this.#taken.get(this.#keyOf(wanted)) ?? 1;
    let name = wanted;
    while (this.#taken.has(this.#keyOf(name))) name = `${wanted}_${++suffix}`;
    this.#taken.set(this.#keyOf(name), 1).set(this.#keyOf(wanted), suffix);
    return name;
  }
}
