// What a user can choose about random modules.
#pragma once

namespace fuzzd {

struct ModuleSettings {
  int depth = 20;              // Of the syntax tree, at most.
  int size = 150;              // In tokens, about.
  double comment_rate = 0.02;  // The share of the gaps that hold a comment.
};

}  // namespace fuzzd
