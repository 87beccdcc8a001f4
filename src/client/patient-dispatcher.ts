interface Dispatcher {
  dispatch(options: object, handler: object): boolean;
  readonly isMockActive?: boolean;
}

/** What Node's `fetch` would use, with any proxy that the program has set. Undici 8 moved it. */
function globalDispatcher(): Dispatcher {
  const slot = parseInt(process.versions.undici ?? '') >= 8 ? 2 : 1;
  return Reflect.get(globalThis, Symbol.for(`undici.globalDispatcher.${slot}`)) as Dispatcher;
}

/** Node's `fetch` gives up after 300 s of silence, while the load goes on and commits. Browsers ignore a dispatcher. */
export const patientDispatcher: Dispatcher = {
  dispatch: (options, handler) =>
    globalDispatcher().dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler),
  get isMockActive() {
    return globalDispatcher().isMockActive;
  },
};
