import { describe, expect, it } from 'vitest';
import { nameTestFor, slipsOf, waryNameTestFor } from '../../src/text/meaning.ts';

const said = (...given: Parameters<typeof slipsOf>) =>
  slipsOf(...given).map(({ kind, word }) => `${kind}: ${word}`);

describe('what a rewrite must keep', () => {
  it.each([
    ["He doesn't know.", 'He knoweth not.'],
    ['I can’t come', 'I cannot come'],
    ["we do n't care .", 'we care not .'],
    ['No, it came to nothing.', 'Nay, it came to naught.'],
    ['He neither ate nor drank.', "He didn't eat or drink."],
    ['Hold on, so that you do not fall.', 'Hold on, lest ye fall.'],
    ['No one saw it.', 'No man saw it.'],
    ["It is Maria's house.", 'It is the house of maria.'],
    ['Then I said, O king', 'Then said he, king'],
    ['Go. Bring 2 of the twenty-five.', 'Go. Fetch two of the five and twenty.'],
    ['It cost 1,200 pounds.', 'It cost 1200 pounds.'],
    ['Local Council Votes Against Bridge', 'Local council rejects bridge'],
    ['', ''],
  ])('finds nothing amiss from "%s" to "%s"', (source, rewrite) => {
    expect(said(source, rewrite)).toEqual([]);
  });

  it.each([
    ["It wasn't me.", 'It was me.', "negation: wasn't"],
    ['i dont mind', 'i mind', 'negation: dont'],
    ['Neither did he come.', 'He did come.', 'negation: Neither'],
    ["I won't go and I never will.", 'I go and I never will.', "negation: won't"],
    ["No, I didn't say he wasn't there.", 'I did not say he was not there.', 'negation: No'],
    ['You shall go.', 'Thou shalt not go.', 'added negation: not'],
    ['We met Priya in Oslo.', 'We met him in Oslo.', 'name: Priya'],
    ['Tell Mr. Okafor so.', 'Tell Mr.', 'name: Okafor'],
    ['Wait for 15 minutes.', 'Wait for 50 minutes.', 'number: 15'],
    ['It leaves at 9:30.', 'It leaves at 9.', 'number: 9:30'],
    ['I have three cats.', 'I have cats.', 'number: three'],
  ])('finds what went wrong from "%s" to "%s"', (source, rewrite, slip) => {
    expect(said(source, rewrite)).toEqual([slip]);
  });

  it('knows a name by how the corpus writes it, wherever it stands', () => {
    const verse = 'Ask Olivia , That knows Verona .';
    const isName = nameTestFor([
      verse,
      "It is Priya's, and that is that.",
      'olivia said so, olivia did',
    ]);
    expect(said('Priya left.', 'He left.')).toEqual([]);
    expect(said('Priya left.', 'He left.', isName)).toEqual(['name: Priya']);
    expect(said(verse, 'Go to her, who knows Verona.', isName)).toEqual(['name: Olivia']);
    expect(said('Wherefore meet Kofi?', 'Why meet?', isName)).toEqual(['name: Kofi']);
  });

  it('warily takes an opening word that the corpus lacks for a name', () => {
    const isName = waryNameTestFor(['you are here', 'Behold the man.']);
    expect(said('Priya is here.', 'He is here.', isName)).toEqual(['name: Priya']);
    expect(said('You came. Behold it.', 'Thou camest. See it.', isName)).toEqual([]);
    expect(said('You came.', 'Thou camest.', waryNameTestFor(['']))).toEqual([]);
  });
});
