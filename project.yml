title: "hi_ner"
description: >
  Trains the Hindi named entity pipeline. Set a variable after the directory, as in:
  spacy project run all . --vars.data /path/to/mirror

vars:
  # The downloads, or a mirror with their layout. assets/README.md lists what each workflow reads.
  data: "assets/downloads"
  # The held-out files that the papers' experiments score.
  bench: "assets/downloads/bench"
  wordnet: "/usr/share/wordnet"
  config: "configs/release.cfg"
  base: "hi_ner"
  name: "custom"
  version: "1.0.0"

directories: ["corpus", "resources", "training", "metrics", "packages"]

assets:
  - dest: "assets/downloads/gold/hiner/validation.conll"
    url: "https://raw.githubusercontent.com/cfiltnlp/HiNER/5e12e796a7a4b7b8880b2e876adb27894501a8e9/data/original/validation.conll"
    checksum: "587264060845b357a055c48fd91c6774"
  - dest: "assets/downloads/gold/hiner/test.conll"
    url: "https://raw.githubusercontent.com/cfiltnlp/HiNER/5e12e796a7a4b7b8880b2e876adb27894501a8e9/data/original/test.conll"
    checksum: "417d406d038c50b3430f3856e48fc8a7"
  - dest: "assets/downloads/gold/ilner/Hindi-train.txt"
    url: "https://raw.githubusercontent.com/ltrc/IL-NER/ee20565334507a18835574259d3ce8ffa0e63c0c/Datasets/Hindi/Hindi-train.txt"
    checksum: "118f7e6593b5a813baa181a861d4b7e0"
  - dest: "assets/downloads/gold/ilner/Hindi-dev.txt"
    url: "https://raw.githubusercontent.com/ltrc/IL-NER/ee20565334507a18835574259d3ce8ffa0e63c0c/Datasets/Hindi/Hindi-dev.txt"
    checksum: "b19fe3601a536afb091e62142d1f002b"
  - dest: "assets/downloads/gold/ilner/Hindi-test.txt"
    url: "https://raw.githubusercontent.com/ltrc/IL-NER/ee20565334507a18835574259d3ce8ffa0e63c0c/Datasets/Hindi/Hindi-test.txt"
    checksum: "41cc10a3260048c78cb5c3dcca89f607"
  - dest: "assets/downloads/pos/hi_pud-ud-test.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Hindi-PUD/8bc630f73e0737ce5ed9eaa97abf11f172ecc9bd/hi_pud-ud-test.conllu"
    checksum: "b99a5858288f59f1b8928c84928c24ab"

workflows:
  all: [corpus, train, evaluate, package]
  sample: [train-sample, evaluate-sample]
  release: [corpus, harvest, resources, teach, select, label, lists, mix, train-release, install]
  papers: [corpus, harvest, resources, global-information, fire-2013, punjabi, confidence-prior]
  no-annotation: [corpus, harvest, resources, bootstrap, ask]

commands:
  - name: corpus
    help: "Verify the downloads, and split them"
    script: ["hi-ner build corpus ${vars.data} -o corpus"]
    outputs: ["corpus/train.spacy", "corpus/hiner-dev.spacy", "corpus/hiner-test.spacy"]

  - name: train
    help: "Train on the labelled data, on top of the base pipeline's word tables"
    script: ["hi-ner train corpus/train.spacy --config ${vars.config} --base ${vars.base} --dev corpus/hiner-dev.spacy -o training/model"]
    deps: ["corpus/train.spacy", "${vars.config}"]
    outputs: ["training/model"]

  - name: evaluate
    help: "Score the trained pipeline on the test set"
    script: ["hi-ner evaluate corpus/hiner-test.spacy --pipeline training/model"]
    deps: ["training/model", "corpus/hiner-test.spacy"]
    no_skip: true

  - name: package
    help: "Build an installable package of the trained pipeline"
    script: ["python -m spacy package training/model packages --name ${vars.name} --version ${vars.version} --force"]
    deps: ["training/model"]
    outputs: ["packages/hi_${vars.name}-${vars.version}"]

  - name: train-sample
    help: "Train on thirty sentences, offline and in seconds"
    script: ["hi-ner train assets/sample/train.jsonl --config configs/crf.cfg -o training/sample"]
    deps: ["assets/sample/train.jsonl", "configs/crf.cfg"]
    outputs: ["training/sample"]

  - name: evaluate-sample
    help: "Score that pipeline on ten more"
    script: ["hi-ner evaluate assets/sample/dev.jsonl --pipeline training/sample"]
    deps: ["training/sample"]
    no_skip: true

  - name: harvest
    help: "Make name lists from English text"
    script: ["hi-ner harvest ${vars.data}/raw/en --first en_core_web_md --second en_core_web_sm --tries 3 -o resources/harvest"]
    outputs: ["resources/harvest"]

  - name: resources
    help: "Learn the word tables, parts of speech, name lists and corpus statistics"
    script: ["hi-ner build resources ${vars.data}/raw/hi --prose ${vars.data}/raw/hi/literature_modern.jsonl.xz --prose ${vars.data}/raw/hi/literature_old.jsonl.xz --treebank ${vars.data}/pos/hi_pud-ud-test.conllu --names ${vars.data} --harvested resources/harvest -o resources/base"]
    deps: ["resources/harvest"]
    outputs: ["resources/base"]

  - name: train-first
    help: "Train a tagger to give the release workflow as its base, in place of the last release"
    script: ["hi-ner train corpus/train.spacy --config configs/release.cfg --base resources/base -o training/first"]
    deps: ["corpus/train.spacy", "resources/base"]
    outputs: ["training/first"]

  - name: teach
    help: "Fine-tune XLM-R twice (teacher extra); resumes after a stop"
    script:
      - "hi-ner build teach corpus/train.spacy --layers 12 --epochs 2 -o training/teacher-12.pt"
      - "hi-ner build teach corpus/train.spacy --layers 8 --epochs 1.5 -o training/teacher-8.pt"
    deps: ["corpus/train.spacy"]
    outputs: ["training/teacher-12.pt", "training/teacher-8.pt"]

  - name: select
    help: "Choose raw sentences for the teachers"
    script: ["hi-ner build select ${vars.data}/raw/hi --pipeline ${vars.base} --held-out corpus/hiner-dev.spacy --held-out corpus/hiner-test-with-stubs.spacy --held-out corpus/ilner-dev.spacy --held-out corpus/ilner-test.spacy -o corpus/selected.txt"]
    deps: ["corpus/hiner-dev.spacy"]
    outputs: ["corpus/selected.txt"]

  - name: label
    help: "Label them, with confidences (teacher extra); resumes after a stop"
    script: ["hi-ner build label corpus/selected.txt --teacher training/teacher-12.pt --teacher training/teacher-8.pt --pipeline ${vars.base} -o corpus/silver.spacy"]
    deps: ["corpus/selected.txt", "training/teacher-12.pt", "training/teacher-8.pt"]
    outputs: ["corpus/silver.spacy"]

  - name: lists
    help: "Add what the teacher knows of words to the base pipeline (teacher extra)"
    script: ["hi-ner build lists corpus/silver.spacy ${vars.data}/raw/hi --pipeline resources/base -o resources/taught"]
    deps: ["corpus/silver.spacy", "resources/base"]
    outputs: ["resources/taught"]

  - name: mix
    help: "Join gold and model-labelled text, and add copies with swapped names"
    script: ["hi-ner build mix corpus/train.spacy corpus/silver.spacy --names resources/harvest -o corpus/mixed.spacy"]
    deps: ["corpus/train.spacy", "corpus/silver.spacy", "resources/harvest"]
    outputs: ["corpus/mixed.spacy"]

  - name: train-release
    help: "Train on that mixture"
    script: ["hi-ner train corpus/mixed.spacy --config configs/release.cfg --base resources/taught --dev corpus/hiner-dev.spacy -o training/release"]
    deps: ["corpus/mixed.spacy", "resources/taught", "configs/release.cfg"]
    outputs: ["training/release"]

  - name: install
    help: "Write that pipeline into hi_ner/, with its credits and scores"
    script: ["hi-ner build release training/release --meta assets/meta.json --scores corpus/hiner-test.spacy --scores corpus/ilner-test.spacy -o hi_ner/pipeline"]
    deps: ["training/release", "assets/meta.json"]
    outputs: ["hi_ner/pipeline"]

  - name: global-information
    help: "NGI, CLGIN and adaptation, within a genre and across genres"
    script:
      - "python benchmarks/papers/global_information.py ${vars.data} ${vars.bench} resources/base"
      - "python benchmarks/papers/adaptation.py ${vars.bench}/news-names-test.jsonl.xz"
    deps: ["resources/base"]

  - name: fire-2013
    help: "The FIRE 2013 ablation, for Hindi and English"
    script:
      - "python benchmarks/papers/wordnet.py ${vars.data} ${vars.wordnet}"
      - "python benchmarks/papers/fire_2013.py ${vars.data} resources/base"
    deps: ["resources/base", "corpus/train.spacy"]

  - name: punjabi
    help: "The Punjabi HMM and CRF"
    script:
      - "hi-ner build resources ${vars.data}/raw/pa ${vars.data}/gold/punjabi_news --lang pa -o resources/punjabi"
      - "python benchmarks/papers/punjabi.py ${vars.data} ${vars.bench} resources/punjabi"

  - name: confidence-prior
    help: "Self-training by selection and by a prior"
    script: ["python benchmarks/papers/confidence_prior.py ${vars.data} corpus resources/base metrics/confidence-prior.json"]
    deps: ["resources/base", "corpus/train.spacy"]

  - name: bootstrap
    help: "Train from English name lists and raw Hindi, with no labels"
    script:
      - "python benchmarks/papers/no_annotation_inputs.py ${vars.data} resources/harvest corpus/no_annotation --held-out corpus/hiner-dev.spacy corpus/hiner-test.spacy"
      - "hi-ner bootstrap corpus/no_annotation/raw.jsonl --names corpus/no_annotation/names --base resources/base -o training/no_annotation"
      - "python benchmarks/papers/no_annotation.py stages corpus/no_annotation training/no_annotation corpus/hiner-test.spacy --base resources/base"
    deps: ["resources/harvest", "resources/base"]
    outputs: ["training/no_annotation"]

  - name: ask
    help: "Spend 2,600 queries in three ways; HiNER's training labels answer them"
    script: ["python benchmarks/papers/no_annotation.py queries corpus/train.spacy training/no_annotation corpus/hiner-test.spacy"]
    deps: ["training/no_annotation", "corpus/train.spacy"]
    outputs: ["training/active"]
