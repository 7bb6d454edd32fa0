/** Each run's last reports. They take minutes to make, so closing the dialog does not lose them. */
import { create } from 'zustand';
import type { ParaphraseReport, Report } from '../../../evaluation/report.ts';

export const useReports = create<Partial<Record<string, Report>>>(() => ({}));
export const useParaphraseReports = create<Partial<Record<string, ParaphraseReport>>>(() => ({}));
