// Which of a function's last arguments still hold, once its parameters have been edited.

import type { RunInput } from './protocol';

/** An empty `text` leaves the argument to be made up. */
export type Argument = RunInput & { text: string };

/**
 * Returns each parameter's last text, or undefined if the parameter is new. An argument follows
 * its parameter's name, and stays in its place only if that has been renamed.
 */
export function rememberedTexts(inputs: RunInput[], last: Argument[]): (string | undefined)[] {
  const renamedAt = (index: number) =>
    inputs.some(({ name }) => name && name === last[index]?.name) ? undefined : last[index];
  return inputs.map(({ name, type }, index) => {
    const same = last.find((it) => name && it.name === name) ?? renamedAt(index);
    return same?.type === type ? same.text : undefined;
  });
}
