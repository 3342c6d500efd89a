import type { RunLine, SourcePlace, TranslationError } from './protocol';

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

/** One line for each place of an op's source, worded as on the command line. */
export function sourceLines(source: SourcePlace[]): string[] {
  return source.map(({ file, line, column }, index) => {
    const place = [file, line, line && column].filter(Boolean).join(':');
    return `${index === 0 ? 'source' : 'called from'}: ${place}`;
  });
}

/** Names a RUN line by its place, since "RUN line 4" would read as the fourth. */
export function nameOfRunLine({
  range,
  isReproducer,
}: Pick<RunLine, 'range' | 'isReproducer'>): string {
  return isReproducer ? 'Reproducer' : `RUN at line ${range.start.line + 1}`;
}
