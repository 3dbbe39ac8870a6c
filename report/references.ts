/** The papers that a methods paragraph may cite, as its list of references has them. */
const PAPERS = {
  lda:
    "Blei, D. M., Ng, A. Y. and Jordan, M. I. (2003). Latent Dirichlet allocation. Journal of Machine Learning Research 3, 993–1022.",
  cgs:
    "Griffiths, T. L. and Steyvers, M. (2004). Finding scientific topics. Proceedings of the National Academy of Sciences 101 (suppl. 1), 5228–5235.",
  cvb0:
    "Asuncion, A., Welling, M., Smyth, P. and Teh, Y. W. (2009). On smoothing and inference for topic models. Uncertainty in Artificial Intelligence, 27–34.",
  mixture:
    "Yin, J. and Wang, J. (2014). A Dirichlet multinomial mixture model-based approach for short text clustering. Knowledge Discovery and Data Mining, 233–242.",
  ensemble:
    "Strehl, A. and Ghosh, J. (2002). Cluster ensembles: a knowledge reuse framework for combining multiple partitions. Journal of Machine Learning Research 3, 583–617.",
  ward:
    "Ward, J. H. (1963). Hierarchical grouping to optimize an objective function. Journal of the American Statistical Association 58 (301), 236–244.",
  priors: "Minka, T. P. (2000). Estimating a Dirichlet distribution. Technical report.",
  completion:
    "Wallach, H. M., Murray, I., Salakhutdinov, R. and Mimno, D. (2009). Evaluation methods for topic models. International Conference on Machine Learning, 1105–1112.",
  npmi:
    "Lau, J. H., Newman, D. and Baldwin, T. (2014). Machine reading tea leaves: automatically evaluating topic coherence and topic model quality. European Chapter of the Association for Computational Linguistics, 530–539.",
  svm:
    "Hsieh, C., Chang, K., Lin, C., Keerthi, S. S. and Sundararajan, S. (2008). A dual coordinate descent method for large-scale linear SVM. International Conference on Machine Learning, 408–415.",
  kappa:
    "Cohen, J. (1960). A coefficient of agreement for nominal scales. Educational and Psychological Measurement 20 (1), 37–46.",
  cr2:
    "Bell, R. M. and McCaffrey, D. F. (2002). Bias reduction in standard errors for linear regression with multi-stage samples. Survey Methodology 28 (2), 169–181.",
  score:
    "Miettinen, O. and Nurminen, M. (1985). Comparative analysis of two rates. Statistics in Medicine 4 (2), 213–226.",
  words:
    "Monroe, B. L., Colaresi, M. P. and Quinn, K. M. (2008). Fightin' words: lexical feature selection and evaluation for identifying the content of political conflict. Political Analysis 16 (4), 372–403.",
  fdr:
    "Benjamini, Y. and Hochberg, Y. (1995). Controlling the false discovery rate: a practical and powerful approach to multiple testing. Journal of the Royal Statistical Society B 57 (1), 289–300.",
};

/** A paper's authors and year, such as "Yin and Wang 2014". */
export function cite(paper: keyof typeof PAPERS): string {
  return citationOf(PAPERS[paper]);
}

/** Leaves out initials, and gives four or more authors as the first "et al." */
function citationOf(entry: string): string {
  const [authors, year] = entry.split(/[()]/);
  return authors.replace(/,( [A-Z]\.)+/g, "").replace(/,.*,.*/, " et al. ") + year;
}

/** The entries of the papers that a text cites, in alphabetical order. */
export function referencesOf(text: string): string[] {
  return Object.values(PAPERS).filter((entry) => text.includes(citationOf(entry))).sort();
}
