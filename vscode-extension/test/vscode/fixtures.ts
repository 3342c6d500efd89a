import fs from 'node:fs';
import { test as base } from '@playwright/test';
import { platformPackage } from '../paths';
import { CodeServer } from './codeServer';
import { Workbench } from './workbench';

export { expect } from '@playwright/test';

interface Session {
  host: CodeServer;
  workbench: Workbench;
}

/** Tests share one VS Code, with the platform package installed, since a start takes seconds. */
export const test = base.extend<{ code: Workbench; host: CodeServer }, { session: Session }>({
  session: [
    async ({ browser }, use) => {
      const host = new CodeServer();
      try {
        host.install(platformPackage);
        const workbench = await Workbench.open(
          browser,
          await host.start('--disable-workspace-trust'),
        );
        await use({ host, workbench });
      } finally {
        await host.stop();
      }
    },
    { scope: 'worker', timeout: 180_000 },
  ],
  host: ({ session }, use) => use(session.host),
  code: async ({ session: { host, workbench } }, use, info) => {
    const before = fs.readdirSync(host.workspace);
    await use(workbench);
    if (info.status === 'passed') await workbench.closeEverything();
    else await workbench.page.screenshot({ path: info.outputPath('end.png') });
    // The Explorer draws only the rows that fit, so leftovers would hide a later test's file.
    for (const name of fs.readdirSync(host.workspace)) {
      if (!before.includes(name)) fs.rmSync(`${host.workspace}/${name}`, { recursive: true });
    }
  },
});
