/** The papers' public corpora, which are downloaded from pinned addresses when someone asks. */
import pinned from './catalogue-files.json' with { type: 'json' };
import type { Corrections } from './corrections.ts';

export const CATALOGUE_HOST = 'https://raw.githubusercontent.com';

export interface PinnedSource {
  repository: string;
  commit: string;
  /** `name` is what the reader is told that a file is called, if not the end of its path. */
  files: { path: string; name?: string; sha256?: string }[];
}

export interface CatalogueEntry {
  id: string;
  title: string;
  about: string;
  credit: string;
  terms: string;
  sources: PinnedSource[];
  corrections?: Corrections;
}

export const CATALOGUE: CatalogueEntry[] = [
  {
    id: 'shakespeare',
    title: 'Shakespeare',
    about: '21,075 lines of the plays, each beside its modern paraphrase.',
    credit:
      'Xu, Ritter, Dolan, Grishman and Cherry (2012); Jhamtani, Gangal, Hovy and Nyberg (2017). They ask that both papers be cited.',
    terms: 'No licence is stated. The modern side is from a commercial study guide.',
    sources: pinned.shakespeare,
  },
  {
    id: 'headlines',
    title: 'Headlines',
    about: 'Over 200,000 titles of scientific papers and of news stories, without pairs.',
    credit: 'Fu, Tan, Peng, Zhao and Yan (2018), with news from the UCI News Aggregator data set.',
    terms: 'No licence is stated.',
    sources: pinned.headlines,
    corrections: { pairing: 'none', rules: [{ files: '*', format: 'lines' }] },
  },
  {
    id: 'yelp',
    title: 'Yelp reviews',
    about: 'Negative and positive sentences without pairs. Each test sentence has four rewrites.',
    credit:
      'Shen, Lei, Barzilay and Jaakkola (2017); Li, Jia, He and Liang (2018); Luo et al. (2019).',
    terms: "CC BY-SA 4.0, and MIT for the rewrites. Yelp's own terms may also apply.",
    sources: pinned.yelp,
    corrections: {
      renames: [
        ['0', 'negative'],
        ['1', 'positive'],
      ],
    },
  },
  {
    id: 'wnc',
    title: 'Wiki Neutrality',
    about:
      '19,982 Wikipedia sentences before and after an edit for neutrality. Not the official split.',
    credit:
      'Pryzant, Diehl Martinez, Dass, Kurohashi, Jurafsky and Yang (2020); subsets by ppommer.',
    terms: 'The subsets state no licence. Wikipedia is CC BY-SA.',
    sources: pinned.wnc,
    corrections: { dropOverlap: true },
  },
  {
    id: 'authors',
    title: 'Six novelists',
    about: 'Eleven books by Austen, Brontë, Dickens, Doyle, Fitzgerald and Wells, without pairs.',
    credit: "The authors, Project Gutenberg's volunteers and GITenberg.",
    terms: 'In the public domain in the USA. Each file carries the Project Gutenberg License.',
    sources: pinned.authors,
  },
];

/** Not a corpus of styles, but the pairs on which a content space is tested. */
export const MRPC: CatalogueEntry = {
  id: 'mrpc',
  title: 'Microsoft Research Paraphrase Corpus',
  about: '4,076 training and 1,725 test pairs, labelled as paraphrases or not.',
  credit: 'Dolan, Quirk and Brockett (2004); Dolan and Brockett (2005).',
  terms: 'Microsoft Research Shared Source License Agreement: for non-commercial use only.',
  sources: pinned.mrpc,
};
