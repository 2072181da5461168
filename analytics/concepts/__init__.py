"""Rajagopal and Tandon's marriage of commonsense and encyclopedic knowledge, and what goes beyond it.

The modules use the paper's notation. F(w, KB) maps a word to a node of a knowledge base, and N(w, KB) is that
node's neighbours. The matrix M has a row for each input word and a column for each neighbour. input++ adds
the neighbours that at least δ words share (`concepts expand`), and output++ names a cluster of words
(`concepts label`). A `mask` is a bit set of the knowledge bases to use, from `network.MASKS`.
"""
