export const EXPORT_FORMATS = ["docx", "pdf", "zip", "csv", "csl"] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];
