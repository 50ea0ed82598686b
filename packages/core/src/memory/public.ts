export interface Memory {
  close(): void;
}

export interface MemoryOptions {
  onWarning?: (message: string) => void;
}

export function openProjectMemory(_root: string, _options: MemoryOptions): Memory {
  return { close: () => undefined };
}
