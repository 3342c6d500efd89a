import type { TranslationError } from './protocol';

const zeroWidthSpace = '\u200b';

/**
 * Keeps text from being read as markup. Notifications turn `[a](command:b)` into a link, and code
 * lenses and the status bar turn `$(a)` into an icon. They share no escape, so this parts the pair
 * of characters that each looks for.
 */
export function literal(text: string): string {
  return text.replace(/(?<=[\]$])(?=\()/g, zeroWidthSpace);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function describeError({ message, range }: TranslationError): string {
  return range ? `line ${range.start.line + 1}: ${message}` : message;
}
