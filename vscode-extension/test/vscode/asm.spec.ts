// The offer is made once in a profile, so this file's name puts it before any other with inline PTX.

import fs from 'node:fs';
import { expect, test } from './fixtures';

test('the ptxas on PATH is offered', async ({ code, host }) => {
  const statement = 'llvm.inline_asm has_side_effects "membar.gal;", "" : () -> ()';
  fs.writeFileSync(
    `${host.workspace}/ptx.mlir`,
    `module attributes {ttg.target = "cuda:80"} {\nllvm.func @k() {\n${statement}\nllvm.return\n}\n}\n`,
  );
  await code.openFile('ptx.mlir');
  await code.notifications.getByRole('button', { name: 'Use ptxas' }).click();
  await expect(code.source.errors).toHaveCount(1);
  host.setMachineSettings({});
});
