import type * as actions from "../actions";

/** The action of this name, imported when it runs. All share one chunk, since each import costs start-up time. */
export function action(name: keyof typeof actions): (...parameters: unknown[]) => Promise<void> {
  return async (...parameters) => Reflect.apply((await import("../actions"))[name], undefined, parameters);
}
