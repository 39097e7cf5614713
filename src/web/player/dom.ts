export type Child = Node | string | false | undefined | readonly Child[];

function flat(child: Child): (Node | string)[] {
  return Array.isArray(child) ? child.flatMap(flat) : child ? [child as Node | string] : [];
}

/** Replaces what an element holds. Strings become text, never markup. */
export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...flat(children));
}

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Readonly<Record<string, string | undefined>> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) if (value !== undefined) element.setAttribute(name, value);
  fill(element, children);
  return element;
}

export function button(
  label: Child,
  press: () => void,
  attributes: Record<string, string | undefined> = {},
): HTMLButtonElement {
  const element = h("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", press);
  return element;
}
