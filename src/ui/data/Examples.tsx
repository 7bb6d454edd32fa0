/** The first sentences as they were read, partners side by side. */
import type { ReactNode } from 'react';
import type { Preview } from '../../corpus/preview.ts';
import { Card, StyleTag, Text } from '../kit/index.ts';

const MEMBERS_SHOWN = 6;
const LONGEST = 300;

export function Examples({ preview: { examples, styles } }: { preview: Preview }): ReactNode {
  const isPaired = examples.some(([{ group }]) => group !== null);
  return (
    <Card title={isPaired ? 'First groups' : 'First sentences'}>
      <ol className="data-examples" aria-label="As read">
        {examples.map((members, index) => (
          <li key={index}>
            {members.slice(0, MEMBERS_SHOWN).map(({ text, style, reference }, member) => (
              <p key={member} className="baseline">
                <span className="small muted">
                  <StyleTag index={style} name={`${styles[style]}${reference ? ' (ref.)' : ''}`} />
                </span>
                <Text>{text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text}</Text>
              </p>
            ))}
            <span className="small muted">{members[0].split}</span>
          </li>
        ))}
      </ol>
    </Card>
  );
}
