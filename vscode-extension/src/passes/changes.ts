import { withProgress } from '../progress';
import { llvmPassChangeRequest, passChangeRequest } from '../protocol';
import type { Server } from '../server/server';
import type { Difference } from './differences';
import { logParams, type PassList, type PassSource, shownNumber, titleOf } from './log';

/** Names what one dump changed. */
export interface Change {
  source: PassSource;
  dump: number;
}

/** Each side of a change has this many lines above what the server sent. */
export const headerLines = 1;

/** The list must be the one that the server sent last. */
export async function fetchChange(
  server: Server,
  { source, name, dumps }: PassList,
  dump: number,
): Promise<Difference> {
  const entry = dumps[dump - 1];
  const number = shownNumber(source, dump);
  if (!entry) throw new Error(`${name} no longer has a dump ${number}.`);
  const client = await server.connection();
  const { before, after } = await withProgress('Comparing dumps', (token) =>
    source.llvm
      ? client.sendRequest(llvmPassChangeRequest, { dump }, token)
      : client.sendRequest(passChangeRequest, { ...logParams(source), dump }, token),
  );
  // With a dump's header, the server knows that what a fragment calls may be missing.
  const header = source.llvm
    ? `; Pass ${dump}\n`
    : `// -----// IR Dump ${number}, without locations //----- //\n`;
  return {
    title: `${titleOf(source, entry)} (dump ${number}) · ${name}`,
    before: header + before,
    after: header + after,
  };
}
