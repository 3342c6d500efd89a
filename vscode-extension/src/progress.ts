import * as vscode from 'vscode';
import { literal } from './text';

/** Work that ends sooner than this shows nothing, so that typing makes nothing flash. */
const quietMilliseconds = 1500;

/** Runs work that may be long. Once it is, a notification shows it and offers to cancel it. */
export async function withProgress<T>(
  title: string,
  work: (token: vscode.CancellationToken) => Promise<T>,
  cancellation = new vscode.CancellationTokenSource(),
): Promise<T> {
  const { token } = cancellation;
  // A cancellation takes effect at once, even if the server is too busy to acknowledge it.
  const cancelled = new Promise<never>((_, reject) => {
    token.onCancellationRequested(() => reject(new vscode.CancellationError()));
  });
  const result = Promise.race([cancelled, work(token)]);
  const timer = setTimeout(() => {
    void vscode.window.withProgress(
      { title: literal(title), location: vscode.ProgressLocation.Notification, cancellable: true },
      (_, cancelButton) => {
        cancelButton.onCancellationRequested(() => cancellation.cancel());
        return Promise.allSettled([result]);
      },
    );
  }, quietMilliseconds);
  try {
    return await result;
  } finally {
    clearTimeout(timer);
    cancellation.dispose();
  }
}
