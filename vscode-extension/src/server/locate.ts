import { chmod } from 'node:fs/promises';
import path from 'node:path';
import which from 'which';

const executableName = 'mlir-llvm-lsp';

export interface Surroundings {
  /** The value of `mlirLlvm.server.path`. */
  configured: string;
  extensionFolder: string;
  workspaceFolder?: string;
  workspaceIsTrusted: boolean;
  home: string;
  env: NodeJS.ProcessEnv;
  /** Why the program that the setting names is not the server, if it is not. */
  faultOf: (executable: string) => Promise<string | undefined>;
}

/** One place where the server might be: either its executable, or why there is none. */
type Attempt = { executable: string } | { failure: string };

export interface Search {
  executable?: string;
  /** What was tried in vain, in order. */
  failures: string[];
}

/** Looks for the server in the setting, then in the extension, then on PATH. */
export async function locateServer(surroundings: Surroundings): Promise<Search> {
  const places = surroundings.configured ? [inSetting, inExtension, onPath] : [inExtension, onPath];
  const failures: string[] = [];
  for (const place of places) {
    const attempt = await place(surroundings);
    if ('executable' in attempt) return { executable: attempt.executable, failures };
    failures.push(attempt.failure);
  }
  return { failures };
}

async function inSetting(surroundings: Surroundings): Promise<Attempt> {
  const { configured, workspaceFolder, workspaceIsTrusted, home, env, faultOf } = surroundings;
  let file = configured
    .replace(/^~(?=$|[/\\])/, () => home)
    .replace(/\$\{env:([^}]+)\}/g, (_, name: string) => env[name] ?? '');

  // VS Code hides an untrusted workspace's own settings, but the user's may point into it as well.
  const isRelative = !path.isAbsolute(file) && path.basename(file) !== file;
  if (isRelative || file.includes('${workspaceFolder}')) {
    if (!workspaceFolder || !workspaceIsTrusted)
      return { failure: `mlirLlvm.server.path (${configured} needs a trusted workspace folder)` };
    file = path.resolve(
      workspaceFolder,
      file.replaceAll('${workspaceFolder}', () => workspaceFolder),
    );
  }
  const found = await attempt(file, env, `mlirLlvm.server.path (no executable at ${file})`);
  const fault = 'executable' in found && (await faultOf(found.executable));
  return fault ? { failure: `mlirLlvm.server.path (${file} ${fault})` } : found;
}

async function inExtension({ extensionFolder, env }: Surroundings): Promise<Attempt> {
  const file = path.join(extensionFolder, 'server', executableName);
  // Some installers drop the executable bit. If it cannot be restored, the attempt below says so.
  await chmod(file, 0o755).catch(() => undefined);
  return attempt(file, env, `the bundled server (no executable at ${file})`);
}

function onPath({ env }: Surroundings): Promise<Attempt> {
  return attempt(executableName, env, `PATH (no ${executableName} in it)`);
}

async function attempt(command: string, env: NodeJS.ProcessEnv, failure: string): Promise<Attempt> {
  const executable = await which(command, { path: env.PATH, nothrow: true });
  return executable ? { executable: path.resolve(executable) } : { failure };
}
