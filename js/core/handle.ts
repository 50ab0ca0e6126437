// What resident tensors, models and nodes share: state that users cannot see, and disposal.

const STATE = Symbol("state");

/**
 * Frameworks such as Vue put objects behind a Proxy, through which `#private` fields cannot be reached.
 * So the state is behind a function, which they hand on as it is.
 */
export abstract class Handle<State> {
  declare private readonly [STATE]: () => State;
  declare [Symbol.dispose]: () => void;

  constructor(state: State) {
    Object.defineProperty(this, STATE, { value: () => state });
    // Where the host lacks the symbol, a transpiled `using` looks for a polyfill's, which may come at
    // any time, or else for this registered one.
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
