import { ApiError, request } from "../../sdk/lib/api";
import type { Wire } from "../../sdk/wire";

type Progress = Wire["AuditProgress"];

/** Uploads a gathering's archive, and reports each round as the server checks it. */
export async function auditArchive(
  file: File,
  onProgress: (progress: Progress) => void,
  signal: AbortSignal,
): Promise<Wire["ArchiveVerdict"]> {
  const headers = { "Content-Type": "application/octet-stream" };
  const reply = await request("gatherings/audits?progress=true", {
    method: "POST",
    body: file,
    headers,
    signal,
  });
  for await (const line of linesOf(reply)) {
    const step: Progress = JSON.parse(line);
    if (step.verdict) return step.verdict;
    if (step.problem) throw new ApiError(409, step.problem.code, step.problem.detail);
    onProgress(step);
  }
  throw new ApiError(0, "offline", "The connection was lost before the check had ended. Try again.");
}

/** Whole lines only, until the reply ends or breaks off. */
async function* linesOf(reply: Response): AsyncGenerator<string> {
  const [reader, decoder] = [reply.body!.getReader(), new TextDecoder()];
  let rest = "";
  for (;;) {
    const { value } = await reader.read().catch(() => ({ value: undefined }));
    if (!value) return;
    const lines = (rest + decoder.decode(value, { stream: true })).split("\n");
    rest = lines.pop()!;
    yield* lines;
  }
}
