// What resident tensors, models and nodes share: state that users cannot see, and disposal.

const STATE = Symbol("state");

/**
 * Frameworks such as Vue put objects behind a Proxy, through which `#private` fields cannot be reached.
 * So the state is kept in a closure: those frameworks do not wrap functions.
 */
export abstract class Handle<State> {
  declare private readonly [STATE]: () => State;
  declare [Symbol.dispose]: () => void;

  constructor(state: State) {
    Object.defineProperty(this, STATE, { value: () => state });
    // Without a native Symbol.dispose, a transpiled `using` takes a polyfill's, or else Symbol.for's. A
    // polyfill may load at any time, so the key is looked up for each new handle.
    const key = Symbol.dispose ?? Symbol.for("Symbol.dispose");
    if (key in this) return;
    Object.defineProperty(Handle.prototype, key, { value: dispose, writable: true, configurable: true });
  }

  static stateOf<State>(handle: Handle<State>): State {
    return handle[STATE]();
  }

  abstract dispose(): void;
}

function dispose(this: Handle<unknown>): void {
  this.dispose();
}

export function isHandle(value: unknown): boolean {
  return (value as { [STATE]?: unknown })[STATE] !== undefined;
}
