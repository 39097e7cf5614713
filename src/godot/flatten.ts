/**
 * Copies the methods that a class inherits onto its own prototype. QuickJS has no inline caches, so each call
 * otherwise searches every class on the way to the one that has the method.
 */
export function flatten({ prototype }: { readonly prototype: object }): void {
  for (let from = prototype; from !== Object.prototype; from = Object.getPrototypeOf(from)) {
    Object.defineProperties(prototype, {
      ...Object.getOwnPropertyDescriptors(from),
      ...Object.getOwnPropertyDescriptors(prototype),
    });
  }
}
