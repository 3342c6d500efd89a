import os from 'node:os';
import * as vscode from 'vscode';
import {
  DidChangeConfigurationNotification,
  LanguageClient,
  type Middleware,
  RevealOutputChannelOn,
  State,
} from 'vscode-languageclient/node';
import { showError, showWarning } from '../notify';
import {
  logChangedNotification,
  type Place,
  projectChangedNotification,
  reduceCommand,
  type ReduceParams,
  translateCommand,
  type TranslateParams,
} from '../protocol';
import { runCommand, type Runs, runsNotification } from '../run/protocol';
import {
  onDidChangeServerSettings,
  onDidChangeSettings,
  openSetting,
  serverSettings,
  setting,
} from '../settings';
import { isSource, sourceSelector } from '../sources';
import { messageOf } from '../text';
import { greet } from './greet';
import { dropLateSuggestions } from './lateSuggestions';
import { locateServer } from './locate';

const displayName = 'MLIR LLVM Dialect';

/** The language server, across crashes, restarts and changes of executable. */
export class Server {
  readonly log = vscode.window.createOutputChannel(displayName, { log: true });

  private readonly stateChanged = new vscode.EventEmitter<void>();
  readonly onDidChangeState = this.stateChanged.event;

  private readonly synced = new vscode.EventEmitter<vscode.TextDocument>();
  /** The server has been sent something that may change its answers about this document. */
  readonly onDidSync = this.synced.event;

  private readonly logChanged = new vscode.EventEmitter<vscode.Uri>();
  /** A pass log that the server read from disk has been written since. */
  readonly onDidChangeLog = this.logChanged.event;

  private readonly previewRequested = new vscode.EventEmitter<TranslateParams>();
  /** The user ran the server's translate command, for which VS Code has the preview. */
  readonly onDidRequestPreview = this.previewRequested.event;

  private readonly reductionRequested = new vscode.EventEmitter<ReduceParams>();
  readonly onDidRequestReduction = this.reductionRequested.event;

  private readonly runRequested = new vscode.EventEmitter<Place>();
  readonly onDidRequestRun = this.runRequested.event;

  private readonly runsChanged = new vscode.EventEmitter<Runs>();
  readonly onDidChangeRuns = this.runsChanged.event;

  private client?: LanguageClient;
  /** Starts and stops run one after another, however quickly they are asked for. */
  private lifecycle = Promise.resolve();
  /**
   * Aborts the latest start's search for the executable, as a stop does. Undefined until the first
   * start.
   */
  private search?: AbortController;

  constructor(private readonly context: vscode.ExtensionContext) {
    const restartIfNeeded = () => this.search && this.restart();
    context.subscriptions.push(
      this.log,
      onDidChangeSettings(['server.path'], restartIfNeeded),
      onDidChangeServerSettings(() => this.sendSettings()),
      vscode.workspace.onDidChangeWorkspaceFolders(restartIfNeeded),
      vscode.workspace.onDidGrantWorkspaceTrust(restartIfNeeded),
      vscode.workspace.onDidOpenTextDocument((document) => isSource(document) && this.startOnce()),
    );
    if (vscode.workspace.textDocuments.some(isSource)) this.startOnce();
  }

  get state(): State {
    return this.client?.state ?? State.Stopped;
  }

  /** The client to send requests through, once any start in progress has ended. */
  async connection(): Promise<LanguageClient> {
    this.startOnce();
    await this.lifecycle;
    if (!this.client?.needsStop()) throw new Error('The MLIR language server is not running.');
    return this.client;
  }

  restart(): Promise<void> {
    const stopped = this.stop();
    const { signal } = (this.search = new AbortController());
    return (this.lifecycle = stopped.then(() => this.start(signal)));
  }

  stop(): Promise<void> {
    this.search?.abort();
    return (this.lifecycle = this.lifecycle
      .then(() => this.client?.dispose())
      // A server that is dead or stuck cannot shut down politely, and must not block the next one.
      .catch((error: unknown) => this.log.warn(messageOf(error))));
  }

  private startOnce(): void {
    if (!this.search) void this.restart();
  }

  private async start(signal: AbortSignal): Promise<void> {
    this.client = undefined;
    const executable = signal.aborted ? undefined : await this.findExecutable(signal);
    if (!executable) return;

    // An empty window is always trusted, whatever files are opened in it.
    const allowsTools = vscode.workspace.isTrusted && vscode.workspace.workspaceFolders;
    this.log.info(`Starting ${executable}`);
    this.client = new LanguageClient(
      'mlirLlvm',
      displayName,
      { command: executable, args: ['--stdio', ...(allowsTools ? ['--allow-tools'] : [])] },
      {
        documentSelector: sourceSelector(),
        initializationOptions: serverSettings,
        outputChannel: this.log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        middleware: this.middleware(),
      },
    );
    this.client.onDidChangeState(() => this.stateChanged.fire());
    this.client.onNotification(projectChangedNotification, () => this.announceAll());
    this.client.onNotification(logChangedNotification, ({ uri }) =>
      this.logChanged.fire(vscode.Uri.parse(uri)),
    );
    this.client.onNotification(runsNotification, (runs) => this.runsChanged.fire(runs));
    // The client tells the user of a failed start itself.
    await this.client.start().catch((error: unknown) => this.log.error(messageOf(error)));
  }

  private async findExecutable(signal: AbortSignal): Promise<string | undefined> {
    const configured = setting('server.path');
    const { executable, failures } = await locateServer({
      configured,
      extensionFolder: this.context.extensionPath,
      workspaceFolder: vscode.workspace.workspaceFolders?.[0]?.uri.fsPath,
      workspaceIsTrusted: vscode.workspace.isTrusted,
      home: os.homedir(),
      env: process.env,
      faultOf: (executable) => greet(executable, signal),
    });
    if (signal.aborted) return undefined;
    const tried = `Tried ${failures.join('; ')}.`;
    const actions = { 'Open Settings': () => openSetting('server.path') };
    if (!executable) showError(`Cannot find the MLIR language server. ${tried}`, actions);
    else if (configured && failures.length > 0)
      showWarning(`${tried} Using ${executable} instead.`, actions);
    return executable;
  }

  private middleware(): Middleware {
    return {
      didOpen: async (document, next) => {
        await next(document);
        this.synced.fire(document);
      },
      didChange: async (event, next) => {
        await next(event);
        this.synced.fire(event.document);
      },
      provideCompletionItem: dropLateSuggestions,
      executeCommand: (command, args, next): unknown => {
        if (command === translateCommand) this.previewRequested.fire(args[0] as TranslateParams);
        else if (command === reduceCommand) this.reductionRequested.fire(args[0] as ReduceParams);
        else if (command === runCommand) this.runRequested.fire(args[0] as Place);
        else return next(command, args);
      },
    };
  }

  async sendSettings(): Promise<void> {
    await this.lifecycle;
    if (!this.client?.needsStop()) return; // The next server gets the settings as it starts.
    await this.client.sendNotification(DidChangeConfigurationNotification.type, {
      settings: { mlirLlvm: serverSettings() },
    });
    this.announceAll();
  }

  private announceAll(): void {
    for (const document of vscode.workspace.textDocuments) this.synced.fire(document);
  }
}
