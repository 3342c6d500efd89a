import { spawn } from 'node:child_process';

/** Long enough for a first start from a slow disk. */
const patienceSeconds = 10;

/**
 * Returns why the program is not our server, or undefined if it answers as our server. The program
 * is stopped either way.
 */
export function greet(executable: string, signal?: AbortSignal): Promise<string | undefined> {
  const child = spawn(executable, ['--stdio'], {
    stdio: ['pipe', 'pipe', 'ignore'],
    detached: true,
  });
  const verdict = new Promise<string | undefined>((resolve) => {
    let output = '';
    child.stdout.on('data', (data: Buffer) => {
      output += data.toString();
      if (/"name":\s*"mlir-llvm-lsp"/.test(output)) resolve(undefined);
      else if (output.length > 1 << 16 || /"serverInfo".*\}$/.test(output))
        resolve('is another program');
    });
    child.on('close', () => resolve('is another program, or fails to start'));
    child.on('error', (error) => resolve(`cannot be run: ${error.message}`));
    const deadline = AbortSignal.timeout(patienceSeconds * 1000);
    for (const each of [deadline, signal])
      each?.addEventListener('abort', () => resolve(`did not answer within ${patienceSeconds} s`));
  });

  const request = JSON.stringify({
    jsonrpc: '2.0',
    id: 0,
    method: 'initialize',
    params: { capabilities: {} },
  });
  child.stdin
    .on('error', () => undefined)
    .write(`Content-Length: ${request.length}\r\n\r\n${request}`);
  return verdict.finally(() => {
    try {
      // Kill the whole process group, since the child may be a script that waits for another
      // program.
      if (child.pid) process.kill(-child.pid, 'SIGKILL');
    } catch {
      child.kill('SIGKILL');
    }
  });
}
