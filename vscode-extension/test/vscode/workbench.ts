// VS Code as a user meets it. Everything that depends on its DOM is in this file.

import fs from 'node:fs';
import { type Browser, expect, type FrameLocator, type Locator, type Page } from '@playwright/test';
import { tidyingKeys } from './codeServer';

type Click = Parameters<Page['mouse']['click']>[2];

export class Workbench {
  readonly source: Editor;
  readonly pane: Editor;
  /** Every column. */
  readonly editors: Locator;
  readonly walkthrough: Locator;
  readonly statusBar: Locator;
  readonly notifications: Locator;
  readonly hover: Locator;
  /** The list that Go to Definition shows for several places. */
  readonly peek: Locator;
  /** The diagnostic that Go to Next Problem shows, with its related information. */
  readonly problem: Locator;
  readonly quickInput: Locator;
  readonly tabs: Locator;
  readonly activeTab: Locator;
  readonly suggestions: Locator;
  readonly codeActions: Locator;
  /** The content of a rendered page. */
  readonly webview: FrameLocator;
  /** The rows of the Passes view, and the later side of the diff editor. */
  readonly passes: Locator;
  readonly changed: Locator;
  readonly sideBar: Locator;
  /** The text of the Output panel. */
  readonly output: Locator;

  private constructor(
    readonly page: Page,
    private readonly folder: string,
  ) {
    this.source = new Editor(this, 0);
    this.pane = new Editor(this, 1);
    this.editors = page.locator('.part.editor');
    this.walkthrough = page.locator('.gettingStartedSlideDetails');
    this.statusBar = page.locator('.part.statusbar');
    this.notifications = page.locator('.notification-toast');
    this.hover = page.locator('.monaco-editor .monaco-hover:visible');
    this.peek = page.locator('.peekview-widget');
    this.problem = page.locator('.marker-widget');
    this.quickInput = page.locator('.quick-input-widget');
    this.tabs = page.locator('.tabs-container .tab');
    this.activeTab = page.locator('.editor-group-container.active .tab.active');
    this.suggestions = page.locator('.suggest-widget.visible');
    this.codeActions = page.locator('.action-widget .monaco-list-row.action');
    this.webview = page.frameLocator('iframe.webview.ready').frameLocator('#active-frame');
    this.passes = page.getByRole('tree', { name: 'Passes' }).getByRole('treeitem');
    this.changed = page.locator('.editor.modified .view-lines:not(.line-delete)').first();
    this.sideBar = page.locator('.part.sidebar');
    this.output = page.locator('.part.panel .view-lines');
  }

  static async open(browser: Browser, address: string): Promise<Workbench> {
    const page = await browser.newPage({
      viewport: { width: 1500, height: 720 },
      colorScheme: 'dark',
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    page.setDefaultTimeout(60_000);
    await page.goto(address);
    return new Workbench(page, new URL(address).searchParams.get('folder') ?? '');
  }

  /** The Passes view takes the Explorer's place in the side bar. */
  async showView(name: 'Explorer' | 'Passes'): Promise<void> {
    const tab = this.page.locator('.part.activitybar').getByRole('tab', { name });
    if ((await tab.getAttribute('aria-selected')) !== 'true') await tab.click();
  }

  /** The browser's own reload would bring back tabs that were closed in the last few seconds. */
  async reload(): Promise<void> {
    await Promise.all([this.page.waitForEvent('load'), this.run('Developer: Reload Window')]);
  }

  /** Rows move as files come and go, so the Explorer first has to list what is on disk. */
  async clickFile(name: string, click?: Click): Promise<void> {
    await this.showView('Explorer');
    const explorer = this.page.getByRole('tree', { name: 'Files Explorer' });
    if (!(await this.listsFolder(explorer))) {
      // The button shows only under the mouse. It saves waiting for the file watcher.
      await this.sideBar.getByLabel('Refresh Explorer').dispatchEvent('click');
      await expect.poll(() => this.listsFolder(explorer), { intervals: [50] }).toBe(true);
    }
    await this.clickRow(explorer.getByRole('treeitem', { name, exact: true }), click);
  }

  /** Clicks the first row with this text, once the findings have come, since they move the rows. */
  async clickPass(text: string): Promise<void> {
    const settled = this.sideBar.filter({
      hasNotText: '(checking)',
      hasNot: this.page.locator('.monaco-progress-container.active'),
    });
    await this.clickRow(settled.locator(this.passes).filter({ hasText: text }).first());
  }

  async openFile(name: string): Promise<void> {
    await this.clickFile(name, { clickCount: 2 });
    await expect(this.activeTab).toContainText(name);
    await expect(this.source.text).toBeVisible();
  }

  /** Opens an untitled MLIR document with this text. */
  async openNewFile(text: string): Promise<void> {
    await this.run('File: New Untitled Text File');
    await this.run('Change Language Mode');
    await this.answer('', 'MLIR');
    await expect(this.statusBar).toContainText('No target');
    await this.page.keyboard.insertText(text);
  }

  /** Opens a file and its preview, and waits for the first translation. */
  async preview(name: string): Promise<void> {
    await this.openFile(name);
    await this.source.clickTitleButton('Show LLVM IR');
    await expect(this.pane.text).toContainText('define');
  }

  /** Runs a command from the palette, which lists only those on offer at the moment it opens. */
  async run(title: string): Promise<void> {
    await expect(async () => {
      if (await this.quickInput.isVisible()) await this.page.keyboard.press('Escape');
      await this.page.keyboard.press('F1');
      await this.quickInput.locator('input[type=text]').fill(`>${title}`, { timeout: 5000 });
      await expect(this.row(title)).toBeVisible({ timeout: 5000 });
    }).toPass({ timeout: 60_000 });
    await this.pick(title);
  }

  async goToLine(line: number): Promise<void> {
    await this.page.keyboard.press('Control+G');
    await this.answer(':', `:${line}`);
    await expect(this.statusBar).toContainText(`Ln ${line},`);
  }

  async runInExplorer(name: string, title: string): Promise<void> {
    await this.clickFile(name, { button: 'right' });
    const item = this.page.getByRole('menuitem', { name: title });
    // The menu ignores a click in its first moments.
    await item.hover();
    await item.click({ delay: 200 });
  }

  async showTab(title: string): Promise<void> {
    await this.page.locator('.tabs-container .tab', { hasText: title }).first().click();
  }

  /** Keeps the active tab from being replaced by the next one that opens. */
  async keepTab(): Promise<void> {
    await this.activeTab.dblclick();
  }

  async pick(label: string): Promise<void> {
    await this.row(label).click();
  }

  /** Answers a prompt, once it shows the text that it starts with. */
  async answer(initial: string | RegExp, text: string): Promise<void> {
    const input = this.quickInput.locator('input[type=text]');
    await expect(input).toHaveValue(initial);
    await input.fill(text);
    await input.press('Enter');
  }

  /** Enters text and accepts it in one tick, before the extension can update the list. */
  async answerAtOnce(text: string): Promise<void> {
    const input = this.quickInput.locator('input[type=text]');
    await expect(input).toHaveValue('');
    await input.evaluate((box: HTMLInputElement, value) => {
      box.value = value;
      box.dispatchEvent(new Event('input'));
      box.dispatchEvent(new KeyboardEvent('keydown', { code: 'Enter', bubbles: true }));
    }, text);
  }

  async applyQuickFix(title: RegExp): Promise<void> {
    await this.source.root.locator('.lightBulbWidget').click();
    await this.chooseCodeAction(title);
  }

  /** Opens the menu of quick fixes from the keyboard, and takes the action that has the focus. */
  async acceptFirstQuickFix(): Promise<void> {
    await this.page.keyboard.press('Control+.');
    await expect(this.codeActions.first()).toBeVisible();
    await this.page.keyboard.press('Enter');
  }

  async chooseCodeAction(title: RegExp): Promise<void> {
    const action = this.codeActions.filter({ hasText: title }).first();
    // The menu ignores the mouse until it has moved.
    await action.hover({ force: true });
    await action.click();
  }

  /** Renames what is under the cursor. */
  async rename(name: string): Promise<void> {
    await this.page.keyboard.press('F2');
    const input = this.page.locator('.rename-box input');
    await expect(input).toBeFocused();
    await input.fill(name);
    await input.press('Enter');
  }

  /** Ticks the edit that waits in the Refactor Preview, and applies all. */
  async confirmEdit(line: string): Promise<void> {
    const preview = this.page.locator('.bulk-edit-panel');
    const box = preview.locator('.monaco-list-row', { hasText: line }).locator('input');
    await expect(box).not.toBeChecked();
    await box.check();
    await preview.getByRole('button', { name: 'Apply' }).click();
    await expect(preview).toBeHidden();
    const panel = this.page.locator('.part.panel');
    if (await panel.isVisible()) await this.page.keyboard.press('Control+J');
    await expect(panel).toBeHidden();
  }

  /** Types key by key, at the pace of a very fast typist. */
  async type(text: string): Promise<void> {
    await this.page.keyboard.type(text, { delay: 30 });
  }

  /**
   * Types key by key until the list has `label`. A list for an earlier word that reaches the window
   * only after the last key makes VS Code show none until the next, so that key is typed again.
   */
  async typeFor(label: string, text: string): Promise<void> {
    let keys = text;
    await expect(async () => {
      if (keys !== text) await this.page.keyboard.press('Backspace');
      await this.type(keys);
      keys = text.slice(-1);
      await expect(this.suggestions).toContainText(label, { timeout: 4000 });
    }).toPass({ timeout: 60_000 });
  }

  async useTheme(colorScheme: 'light' | 'dark'): Promise<void> {
    await this.page.emulateMedia({ colorScheme });
    await expect(
      this.page.locator(`.monaco-workbench.${colorScheme === 'dark' ? 'vs-dark' : 'vs'}`),
    ).toBeVisible();
  }

  async closeEverything(): Promise<void> {
    if (await this.quickInput.isVisible()) await this.page.keyboard.press('Escape');
    await expect(async () => {
      await this.page.keyboard.press(tidyingKeys.closeEditor.key);
      expect(await this.tabs.count()).toBe(0);
    }).toPass({ timeout: 60_000, intervals: [50] });
    await this.page.keyboard.press(tidyingKeys.clearNotifications.key);
    await this.showView('Explorer');
  }

  private async listsFolder(explorer: Locator): Promise<boolean> {
    const names = fs.readdirSync(this.folder).filter((name) => name !== '.git');
    const rows = await explorer
      .locator('[aria-level="1"]')
      .evaluateAll((all) => all.map(({ ariaLabel, ariaSetSize }) => ({ ariaLabel, ariaSetSize })));
    return (
      rows[0]?.ariaSetSize === String(names.length) &&
      rows.every(({ ariaLabel }) => names.includes(ariaLabel ?? ''))
    );
  }

  /**
   * A tree that is drawn again gives its elements to other rows, and `Locator.click` would follow
   * the element. So this clicks the place, once the row is under the mouse there.
   */
  private async clickRow(row: Locator, click?: Click): Promise<void> {
    await expect(row).toBeVisible();
    let [x, y] = [0, 0];
    await expect(async () => {
      const box = await row.evaluate((it) => it.getBoundingClientRect().toJSON() as DOMRect);
      [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
      await this.page.mouse.move(x, y);
      expect(await row.and(this.page.locator(':hover')).count()).toBe(1);
    }).toPass({ timeout: 60_000, intervals: [50] });
    await this.page.mouse.click(x, y, click);
  }

  private row(label: string): Locator {
    return this.quickInput
      .locator('.label-name')
      .filter({ has: this.page.getByText(label, { exact: true }) })
      .first();
  }
}

/** The editor in one column. Only the lines on the screen are in the DOM. */
class Editor {
  readonly root: Locator;
  readonly text: Locator;
  readonly lenses: Locator;
  readonly errors: Locator;
  readonly warnings: Locator;
  readonly breadcrumbs: Locator;

  constructor(
    private readonly workbench: Workbench,
    column: number,
  ) {
    this.root = workbench.page.locator('.editor-group-container').nth(column);
    this.text = this.root.locator('.editor-instance .view-lines').first();
    this.lenses = this.root.locator('.codelens-decoration');
    this.errors = this.root.locator('.squiggly-error');
    this.warnings = this.root.locator('.squiggly-warning');
    this.breadcrumbs = this.root.locator('.monaco-breadcrumbs');
  }

  /** Until a lens's provider has answered, VS Code draws its last text, which ignores a click. */
  lensLinks(title: string): Locator {
    return this.lenses.locator('a', { hasText: title });
  }

  /** The first token on the screen that holds this text. */
  token(text: string): Locator {
    return this.text.getByText(text).first();
  }

  async click(text: string): Promise<void> {
    await this.token(text).click();
  }

  async hoverOver(text: string): Promise<void> {
    // A hover asked for before the server has started is never shown, so the mouse comes again.
    await expect(async () => {
      await this.workbench.page.mouse.move(0, 0);
      await this.token(text).hover({ position: { x: 12, y: 8 } });
      await expect(this.workbench.hover).toBeVisible({ timeout: 5000 });
    }).toPass({ timeout: 60_000 });
  }

  /** Replaces a word by typing over it, key by key. */
  async retype(word: string, replacement: string): Promise<void> {
    const { keyboard } = this.workbench.page;
    await this.token(word).dblclick();
    await keyboard.type(replacement);
    await keyboard.press('Escape');
  }

  /** Turns the mouse wheel, which moves neither the focus nor the cursor. */
  async scrollUpTo(text: string): Promise<void> {
    await this.root.hover();
    await expect(async () => {
      await this.workbench.page.mouse.wheel(0, -5000);
      expect(await this.text.textContent()).toContain(text);
    }).toPass({ timeout: 60_000, intervals: [0] });
  }

  async clickTitleButton(title: string): Promise<void> {
    await this.root.locator('.tab.active').click();
    await this.root.locator(`.editor-actions [aria-label^="${title}"]`).click();
  }

  highlightedLines(): Promise<string[]> {
    return this.linesUnder('[class*="TextEditorDecorationType"]');
  }

  cursorLine(): Promise<string[]> {
    return this.linesUnder('.current-line, .selected-text');
  }

  colourOf(text: string): Promise<string> {
    return this.token(text).evaluate((token) => getComputedStyle(token).color);
  }

  opacityOf(text: string): Promise<number> {
    return this.token(text).evaluate((token) => Number(getComputedStyle(token).opacity));
  }

  /** Backgrounds are a layer of their own, matched to the text by their height on the screen. */
  private linesUnder(background: string): Promise<string[]> {
    return this.root.evaluate((root, selector) => {
      const rows = (query: string) => [...root.querySelectorAll<HTMLElement>(query)];
      const tops = rows(`.view-overlays > :has(${selector})`).map(({ style }) => style.top);
      return rows('.view-lines > .view-line')
        .filter(({ style }) => tops.includes(style.top))
        .map(({ textContent }) => textContent.replace(/\s+/g, ' ').trim());
    }, background);
  }
}
