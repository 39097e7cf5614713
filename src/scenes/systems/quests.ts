import type { State } from "../../kernel/state.ts";
import type { Acting, Reading } from "../../kernel/system.ts";
import type { JsonObject } from "../../kernel/value.ts";
import type { QuestState } from "../code/api.ts";
import type { Action, Kit, ModSystem, Param } from "../contract.ts";
import type { QuestData } from "../data.ts";
import { stageKey, statusKey, tagKey } from "./variables.ts";

export const QUEST_STATUS = "quest.status";
export const QUESTS_RESTORED = "quest_state_restored";
const QUEST_STATUSES = ["NotStarted", "Progress", "End"] as const;

/** Each way to write a status, with what the kernel's `quest` conditions know it as. */
const STATES: Record<string, string | undefined> = {
  ...{ NotStarted: undefined, Progress: "active", End: "done", Failed: "failed" },
  ...{ 0: undefined, 1: "active", 2: "done", Active: "active", Completed: "done" },
};

function statusOf(state: State, quest: string): 0 | 1 | 2 {
  const value = state.flags[statusKey(quest)];
  return value === "active" ? 1 : value ? 2 : 0;
}

const stageOf = (state: State, quest: string): number => state.vars[stageKey(quest)] ?? 0;

const tagKeys = ({ flags }: State): string[] =>
  Object.keys(flags).filter((key) => key.startsWith("tag:") && flags[key]);

export function questState(state: State, id: string, allTags = tagKeys(state)): QuestState {
  const prefix = tagKey(id, "");
  const tags = allTags.flatMap((key) => (key.startsWith(prefix) ? key.slice(prefix.length) : []));
  return { status: QUEST_STATUSES[statusOf(state, id)], stage: stageOf(state, id), tags: tags.sort() };
}

export function quests(kit: Kit, list: readonly QuestData[]): ModSystem {
  const defined = new Map(list.map((quest) => [quest.id, quest]));
  const quest_id: Param = { names: { what: "quest", ids: defined } };
  const words = ({ language }: Reading, key: string): string => kit.translate(language, key) ?? key;
  const reached = ({ id, stages }: QuestData, { state }: Reading): QuestData["stages"] =>
    stages.filter(([stage]) => stage <= stageOf(state, id));

  const action = (params: Action["params"], run: (id: string, args: JsonObject, context: Acting) => void): Action => ({
    params: { quest_id, ...params },
    run: (args, context) => run(args.quest_id as string, args, context),
  });
  const tagging = (added: boolean): Action =>
    action({ tag: {} }, (id, { tag }, context) => {
      const key = tagKey(id, tag as string);
      if (Boolean(context.state.flags[key]) === added) return;
      context.set(context.state.flags, key, added || undefined);
      kit.publish(context, "quest_tag_changed", { quest_id: id, tag, added });
    });

  function journal(context: Reading): JsonObject[] {
    const { state, language } = context;
    const begun = list.filter(({ id }) => statusOf(state, id) > 0);
    const allTags = begun.length > 0 ? tagKeys(state) : [];
    return begun.map((quest) => {
      const { id, name } = quest;
      const { status, stage, tags } = questState(state, id, allTags);
      return {
        id,
        name: words(context, name),
        status,
        failed: state.flags[statusKey(id)] === "failed",
        stage,
        entries: reached(quest, context).map(([stage, key]) => ({ stage, text: words(context, key) })),
        tags: tags.map((tag) => ({ id: tag, name: kit.translate(language, `${name}/tag/${tag}`) ?? tag })),
      };
    });
  }

  return {
    id: "quests",
    pure: true,
    actions: {
      "quest.set_status": action({ status: { oneOf: Object.keys(STATES) } }, (id, { status }, context) => {
        const { state } = context;
        const old_status = QUEST_STATUSES[statusOf(state, id)];
        context.set(state.flags, statusKey(id), STATES[status as string]);
        const new_status = QUEST_STATUSES[statusOf(state, id)];
        if (new_status !== old_status) {
          kit.publish(context, "quest_status_changed", { quest_id: id, old_status, new_status });
        }
      }),
      "quest.set_data_status": action({ level: { type: "int" } }, (id, { level }, context) => {
        const old = stageOf(context.state, id);
        if (level === old) return;
        context.set(context.state.vars, stageKey(id), level as number);
        kit.publish(context, "quest_data_status_changed", { quest_id: id, old, new: level });
      }),
      "quest.add_tag": tagging(true),
      "quest.remove_tag": tagging(false),
      "quest.send_notification": action({}, (id, _, context) => {
        const heading = kit.translate(context.language, "ui/journal/new") ?? "New journal entry";
        kit.notify(context, `${heading} - ${words(context, (defined.get(id) as QuestData).name)}`);
      }),
    },
    questions: {
      [QUEST_STATUS]: ([id, named], { state }) =>
        named ? QUEST_STATUSES[statusOf(state, String(id))] : statusOf(state, String(id)),
    },
    view: journal,
    loaded: (context) => kit.publish(context, QUESTS_RESTORED),
    describe(kind, id, context) {
      const quest = kind === "quest" ? defined.get(id) : undefined;
      if (!quest) return undefined;
      const latest = reached(quest, context).slice(-1)[0];
      return { name: words(context, quest.name), description: latest ? words(context, latest[1]) : "" };
    },
  };
}
