/** How one file is decoded, parsed and placed, each open to correction. */
import type { ReactNode } from 'react';
import type { Split } from '../../corpus/corpus.ts';
import { separatorNamed, type FileCorrection, type TextFormat } from '../../corpus/corrections.ts';
import type { FileReport } from '../../corpus/log.ts';
import { Field, Select, Switch } from '../kit/index.ts';
import { TextBox } from './TextBox.tsx';
import { correctFile } from './new-corpus.ts';
import { NO_ROLES } from './roles.ts';

const FORMATS: Record<TextFormat, string> = {
  lines: 'A sentence a line',
  prose: 'Running prose',
  table: 'Table',
  labels: 'A label a line',
  json: 'JSON',
  tmx: 'TMX',
};

const ENCODINGS = {
  'utf-8': 'UTF-8',
  'utf-16le': 'UTF-16 LE',
  'utf-16be': 'UTF-16 BE',
  'windows-1252': 'Western (Windows-1252)',
  macintosh: 'Western (Mac)',
  'windows-1250': 'Central European (Windows-1250)',
  'windows-1251': 'Cyrillic (Windows-1251)',
  'koi8-r': 'Cyrillic (KOI8-R)',
  'windows-1253': 'Greek (Windows-1253)',
  'windows-1254': 'Turkish (Windows-1254)',
  'windows-1255': 'Hebrew (Windows-1255)',
  'windows-1256': 'Arabic (Windows-1256)',
  gb18030: 'Simplified Chinese (GB 18030)',
  big5: 'Traditional Chinese (Big5)',
  shift_jis: 'Japanese (Shift JIS)',
  'euc-jp': 'Japanese (EUC)',
  'euc-kr': 'Korean (EUC)',
};

const SPLITS = { '': 'As inferred', train: 'train', valid: 'valid', test: 'test' };

/** The reader may have found a format or an encoding that is not on offer. */
function including(value: string, options: Record<string, string>): Record<string, string> {
  return Object.hasOwn(options, value) ? options : { [value]: value, ...options };
}

export interface FileProps {
  report: FileReport;
  correction: FileCorrection;
  /** Corrections of format and columns hold for every file. */
  isForAll: boolean;
}

export function FileFields({ report, correction, isForAll }: FileProps): ReactNode {
  const corrected = Object.entries(correction).filter(([, value]) => value !== undefined);
  const shown = { ...report, ...Object.fromEntries(corrected) };
  const { path, format = '', encoding = '', separator, quoting, header, style, split } = shown;
  const onLayout = (changes: FileCorrection): void => correctFile(isForAll ? null : path, changes);
  // The sheets within a file share its bytes.
  const onDecoding = (changes: FileCorrection): void =>
    correctFile(isForAll ? null : (report.within ?? path), changes);
  const isText = format !== 'xlsx' && format !== 'parquet';
  const hasOwnStyles =
    format === 'labels' ||
    (report.firstRows !== undefined && style === undefined && report.columns!.length > 1);
  return (
    <div className="data-fields row wrap small">
      {isText && (
        <>
          <Field label="Format">
            <Select
              value={format as TextFormat}
              options={including(format, FORMATS)}
              onChange={(chosen) => onDecoding({ ...NO_ROLES, format: chosen, header: undefined })}
            />
          </Field>
          <Field label="Encoding">
            <Select
              value={encoding}
              options={including(encoding, ENCODINGS)}
              onChange={(chosen) => onDecoding({ encoding: chosen })}
            />
          </Field>
        </>
      )}
      {format === 'table' && (
        <Field label="Separator">
          <TextBox
            placeholder="tab , ; |||"
            value={separator === '\t' ? 'tab' : (separator ?? '')}
            onEnter={(typed) =>
              onDecoding({ ...NO_ROLES, separator: separatorNamed(typed) || undefined })
            }
          />
        </Field>
      )}
      {header !== undefined && (
        <Field label="Header line">
          <TextBox
            type="number"
            min={0}
            placeholder="none"
            value={header > 0 ? String(header) : ''}
            onEnter={(typed) => onLayout({ header: Math.max(0, Math.floor(Number(typed))) })}
          />
        </Field>
      )}
      {!hasOwnStyles && (
        <Field label="Style">
          <TextBox
            value={style ?? ''}
            onEnter={(typed) => correctFile(path, { style: typed || undefined })}
          />
        </Field>
      )}
      <Field label="Split">
        <Select<Split | ''>
          value={split ?? ''}
          options={SPLITS}
          onChange={(chosen) => correctFile(path, { split: chosen || undefined })}
        />
      </Field>
      {format === 'table' && (
        <Switch checked={quoting ?? true} onChange={(isOn) => onDecoding({ quoting: isOn })}>
          Quoted cells
        </Switch>
      )}
      {!hasOwnStyles && (
        <Switch
          checked={shown.reference ?? false}
          onChange={(isOn) => correctFile(path, { reference: isOn })}
        >
          References
        </Switch>
      )}
    </div>
  );
}
