"""The paper's SME as one would write it in PyTorch: the baseline for an epoch's time."""

import numpy as np
import torch
from torch import nn

from lexspace.graph.build import Graph


class PlainSME(nn.Module):
    def __init__(self, nodes: int, relations: int, dim: int) -> None:
        super().__init__()
        self.nodes, self.relations = nn.Embedding(nodes, dim), nn.Embedding(relations, dim)
        self.left, self.left_relation = nn.Linear(dim, dim), nn.Linear(dim, dim, bias=False)
        self.right, self.right_relation = nn.Linear(dim, dim), nn.Linear(dim, dim, bias=False)
        for table in (self.nodes, self.relations):
            table.weight.data = nn.functional.normalize(table.weight.data)

    def forward(self, heads, relations, tails, false_heads, false_tails):
        relation = self.relations(relations)
        left_shift, right_shift = self.left_relation(relation), self.right_relation(relation)
        left, false_left = (self.left(self.nodes(n)) + left_shift for n in (heads, false_heads))
        right, false_right = (self.right(self.nodes(n)) + right_shift for n in (tails, false_tails))
        true = (left * right).sum(1)
        false = (false_left * right).sum(1), (left * false_right).sum(1)
        return sum(torch.relu(1 - true + each).sum() for each in false)


def train(graph: Graph, epochs: int, device: str = "cpu", dim: int = 300) -> np.ndarray:
    """Vectors of the graph's connected nodes, in the order of their numbers."""
    arcs, batches = graph.arcs, 200
    nodes, ends = np.unique([arcs.heads, arcs.tails], return_inverse=True)
    heads, tails = ends.reshape(2, -1)
    triples = torch.as_tensor(np.stack([heads, arcs.relations, tails]), device=device)
    model = PlainSME(len(nodes), len(graph.lexicon.relations), dim).to(device)
    nodes_table, relations_table, *layers = model.parameters()
    optimizer = torch.optim.SGD(
        [{"params": [nodes_table, relations_table]}, {"params": layers, "lr": batches / len(arcs)}],
        lr=0.01,
    )
    for _ in range(epochs):
        for batch in triples[:, torch.randperm(len(arcs), device=device)].chunk(batches, dim=1):
            false = torch.randint(len(nodes), (2, batch.shape[1]), device=device)
            optimizer.zero_grad()
            model(*batch, *false).backward()
            optimizer.step()
            nodes_table.data = nn.functional.normalize(nodes_table.data)
    return nodes_table.detach().cpu().numpy()
