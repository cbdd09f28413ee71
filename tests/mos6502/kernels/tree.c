#include "random.h"

struct node {
    unsigned key;
    struct node *left, *right;
};

#define COUNT 300
static struct node nodes[COUNT];

struct node *insert(struct node *root, struct node *item) {
    if (!root) return item;
    if (item->key < root->key) root->left = insert(root->left, item);
    else root->right = insert(root->right, item);
    return root;
}

int height(const struct node *root) {
    int left, right;
    if (!root) return 0;
    left = height(root->left);
    right = height(root->right);
    return 1 + (left > right ? left : right);
}

int main(void) {
    struct node *root = 0;
    int i;
    for (i = 0; i < COUNT; i++) {
        nodes[i].key = next_random();
        root = insert(root, &nodes[i]);
    }
    return height(root);
}
