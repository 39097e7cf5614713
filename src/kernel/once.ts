/** Puts off making a value, so that a game that never needs it does not pay for it at start-up. */
export function once<T>(make: () => T): () => T {
  let made: { readonly value: T } | undefined;
  return () => {
    made ??= { value: make() };
    return made.value;
  };
}
