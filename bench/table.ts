/** Results as text. */
import { availableParallelism, cpus } from 'node:os';
import type { Row } from './entry.ts';

export function describeMachine(): string {
  return `${cpus()[0]?.model.trim() ?? process.arch}, ${availableParallelism()} cores`;
}

/** Columns of figures stand to the right. */
export function aligned(lines: string[][]): string {
  const columns = lines[0].map((_, i) => ({
    width: Math.max(...lines.map((cells) => cells[i].length)),
    figures: lines.slice(1).every((cells) => /^[\d.,]*( x)?$/.test(cells[i])),
  }));
  const pad = (cell: string, i: number): string =>
    columns[i].figures ? cell.padStart(columns[i].width) : cell.padEnd(columns[i].width);
  return lines.map((cells) => cells.map(pad).join('  ').trimEnd()).join('\n');
}

export function tableOf(rows: Row[]): string {
  const cellsOf = (row: Row): string[] => {
    const { workload, engine, backend, ms, hostMs, dispatches } = row;
    const ours = rows.find(
      (other) =>
        other.engine === 'unbraid' &&
        other.workload === workload &&
        (other.backend === 'webgpu') === (backend === 'webgpu'),
    );
    const losses = [row.firstLoss, row.lastLoss].map((loss) => loss?.toPrecision(4));
    return [
      workload,
      engine,
      backend,
      ms?.toFixed(1) ?? '',
      ms && ours?.ms ? `${(ms / ours.ms).toFixed(2)} x` : '',
      dispatches?.toString() ?? '',
      dispatches && hostMs ? hostMs.toFixed(1) : '',
      row.error ? '' : losses.join(' to '),
      row.error ? `ERROR: ${row.error}` : (row.device ?? ''),
    ];
  };
  const heads = ['workload', 'engine', 'backend', 'ms', 'of ours', 'dispatches', 'host ms', 'loss'];
  return aligned([[...heads, 'device'], ...rows.map(cellsOf)]);
}
