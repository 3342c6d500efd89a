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
  code: async ({ session: { workbench } }, use, info) => {
    await use(workbench);
    await workbench.page.screenshot({ path: info.outputPath('end.png') });
    if (info.status === 'passed') await workbench.closeEverything();
  },
});
