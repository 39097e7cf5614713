/** The little of Godot that this example calls. GodotJS's editor generates the whole. */
declare module "godot" {
  export class Node {
    add_child(child: Node): void;
    get_child(index: number): Node;
    get_child_count(): number;
    get_tree(): { quit(status: number): void };
    queue_free(): void;
    call_deferred(method: string, ...args: unknown[]): void;
  }
  export class VBoxContainer extends Node {}
  export class Label extends Node {
    text: string;
  }
  export class Button extends Node {
    text: string;
    readonly pressed: { connect(callable: object): void };
  }
  export const Callable: { create(self: Node, run: () => undefined): object };
  export const DisplayServer: { get_name(): string };
  export const FileAccess: { get_file_as_string(path: string): string };
}

declare const console: { log(text: string): void };
