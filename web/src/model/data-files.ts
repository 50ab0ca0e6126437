// The external data files of the model on show, and those that may be meant for the next.

/**
 * Exporters give most data files the same name, and any bytes are valid weights. So a file that has
 * supplied what one model lacked is never passed on to another.
 */
export class DataFiles {
  readonly #own: Map<string, File>;
  readonly #spare = new Map<string, File>();
  readonly #used = new Set<string>();

  /** Of files with one name, the last counts. */
  constructor(files: readonly File[] = []) {
    this.#own = new Map(files.map((file) => [file.name, file]));
  }

  get files(): File[] {
    return [...this.#own.values()];
  }

  /** For files that came alone, and so may be this model's or the next one's. */
  add(files: readonly File[]): void {
    for (const file of files) this.#own.set(file.name, file);
    this.keepForNext(files);
  }

  keepForNext(files: readonly File[]): void {
    for (const file of files) this.#spare.set(file.name, file);
  }

  markUsed(names: readonly string[]): void {
    for (const name of names) {
      if (!this.#used.has(name)) this.#spare.delete(name);
      this.#used.add(name);
    }
  }

  /** The files of the next model, which came with `files`. */
  forNext(files: readonly File[]): DataFiles {
    return new DataFiles([...this.#spare.values(), ...files]);
  }
}
