// Gives finalizers their turn. They run only between tasks, which a loop that awaits nothing but
// `loadModel(bytes)` never comes to, so the models that it drops would fill the memory.

const BYTES_BETWEEN_TURNS = 2 ** 25;

let loaded = 0;

/** To be awaited in the course of loading that many bytes. */
export async function letDroppedModelsGo(bytes: number): Promise<void> {
  const isDue = loaded >= BYTES_BETWEEN_TURNS;
  loaded = isDue ? bytes : loaded + bytes;
  if (isDue) await new Promise((resolve) => setTimeout(resolve));
}
