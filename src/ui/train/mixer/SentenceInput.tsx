/** A box for a sentence that flags, as they are typed, the words that the model does not know. */
import { useId, type ReactNode } from 'react';
import { studio } from '../../../studio/studio.ts';
import { useAsync } from '../../kit/index.ts';
import { useScene } from '../scene.ts';
import { useView } from '../view.ts';
import { MOST_CHARACTERS, readPart } from './mix.ts';

interface SentenceInputProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
  /** A button at the end of the box. */
  children: ReactNode;
}

export function SentenceInput({ label, value, onChange, children }: SentenceInputProps): ReactNode {
  const id = useId();
  const { record, newest } = useScene();
  const touched = useView((view) => view.mix !== null);
  const text = readPart(value);
  const { value: unknown = [] } = useAsync(
    newest && touched && text ? `${record.id} ${text}` : null,
    () => studio.unknownWords(record.id, text),
    120,
  );
  return (
    <>
      <div className="sentence-input row">
        <input
          className="sentence"
          dir="auto"
          aria-label={label}
          aria-describedby={id}
          placeholder="Type a sentence"
          spellCheck={false}
          autoComplete="off"

          value={value}
          onChange={(event) => onChange(event.target.value)}
        />
        {children}
        <output id={id} className="unknown-words small truncate">
          {unknown.length > 0 && 'Unknown:'}
          {[...new Set(unknown)].map((word) => (
            <span key={word}>
              {' '}
              <bdi>{word}</bdi>
            </span>
          ))}
        </output>
      </div>
      {text !== value.trim() && (
        <p className="mixer-cut small" role="alert">
          Only the first {MOST_CHARACTERS} characters are read.
        </p>
      )}
    </>
  );
}
