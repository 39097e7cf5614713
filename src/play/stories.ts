import type { Module } from "../adventure/module.ts";
import type { Program } from "../adventure/program.ts";
import { translationsFor } from "../story/locale.ts";
import { Story } from "../story/story.ts";

const linked = new WeakMap<Program, Map<Module, Map<string, Story>>>();

/** A module in one language, linked once for all the games of its program. */
export function storyOf(program: Program, module: Module, language: string): Story {
  const modules = linked.get(program) ?? new Map<Module, Map<string, Story>>();
  const languages = modules.get(module) ?? new Map<string, Story>();
  let story = languages.get(language);
  if (!story) {
    const translations = translationsFor(program.locales, language);
    story = new Story(module.book, program.ruleset, { systems: program.systems, translations });
    linked.set(program, modules.set(module, languages.set(language, story)));
  }
  return story;
}
