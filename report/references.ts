/** The papers that a methods paragraph may cite: how it cites each, and its entry in the list. */
const PAPERS = {
  lda: [
    "Blei, Ng and Jordan 2003",
    "Blei, D. M., Ng, A. Y. and Jordan, M. I. (2003). Latent Dirichlet allocation. Journal of Machine Learning Research 3, 993–1022.",
  ],
  cgs: [
    "Griffiths and Steyvers 2004",
    "Griffiths, T. L. and Steyvers, M. (2004). Finding scientific topics. Proceedings of the National Academy of Sciences 101 (suppl. 1), 5228–5235.",
  ],
  cvb0: [
    "Asuncion et al. 2009",
    "Asuncion, A., Welling, M., Smyth, P. and Teh, Y. W. (2009). On smoothing and inference for topic models. Uncertainty in Artificial Intelligence, 27–34.",
  ],
  mixture: [
    "Yin and Wang 2014",
    "Yin, J. and Wang, J. (2014). A Dirichlet multinomial mixture model-based approach for short text clustering. Knowledge Discovery and Data Mining, 233–242.",
  ],
  ensemble: [
    "Strehl and Ghosh 2002",
    "Strehl, A. and Ghosh, J. (2002). Cluster ensembles: a knowledge reuse framework for combining multiple partitions. Journal of Machine Learning Research 3, 583–617.",
  ],
  ward: [
    "Ward 1963",
    "Ward, J. H. (1963). Hierarchical grouping to optimize an objective function. Journal of the American Statistical Association 58 (301), 236–244.",
  ],
  priors: [
    "Minka 2000",
    "Minka, T. P. (2000). Estimating a Dirichlet distribution. Technical report.",
  ],
  completion: [
    "Wallach et al. 2009",
    "Wallach, H. M., Murray, I., Salakhutdinov, R. and Mimno, D. (2009). Evaluation methods for topic models. International Conference on Machine Learning, 1105–1112.",
  ],
  npmi: [
    "Lau, Newman and Baldwin 2014",
    "Lau, J. H., Newman, D. and Baldwin, T. (2014). Machine reading tea leaves: automatically evaluating topic coherence and topic model quality. European Chapter of the Association for Computational Linguistics, 530–539.",
  ],
  cr2: [
    "Bell and McCaffrey 2002",
    "Bell, R. M. and McCaffrey, D. F. (2002). Bias reduction in standard errors for linear regression with multi-stage samples. Survey Methodology 28 (2), 169–181.",
  ],
  score: [
    "Miettinen and Nurminen 1985",
    "Miettinen, O. and Nurminen, M. (1985). Comparative analysis of two rates. Statistics in Medicine 4 (2), 213–226.",
  ],
  fdr: [
    "Benjamini and Hochberg 1995",
    "Benjamini, Y. and Hochberg, Y. (1995). Controlling the false discovery rate: a practical and powerful approach to multiple testing. Journal of the Royal Statistical Society B 57 (1), 289–300.",
  ],
} as const;

/** A paper's authors and year. */
export function cite(paper: keyof typeof PAPERS): string {
  return PAPERS[paper][0];
}

/** The entries of the papers that a text cites, in alphabetical order. */
export function referencesOf(text: string): string[] {
  return Object.values(PAPERS).filter(([citation]) => text.includes(citation))
    .map(([, entry]) => entry).sort();
}
